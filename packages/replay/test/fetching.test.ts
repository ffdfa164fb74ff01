import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { commitFiles, startForge } from "./forge.ts";
import { openBench, PUSH, planOf, WORKFLOW, workflowOf } from "./support.ts";

/** Installs itself as rustup and cargo, which write down how they were called. */
const RUSTUP_INIT = `#!/bin/sh
case "\${0##*/} $*" in
  rustup-init*) mkdir -p "$CARGO_HOME/bin" && for name in rustup cargo; do cp "$0" "$CARGO_HOME/bin/$name"; done ;;
  *missing-target*) echo "error: no such target" && exit 1 ;;
  "rustup run"*) echo "rustc 1.99.0-$2 (abc 2026-12-01)" ;;
  *) echo "\${0##*/} $*" >> calls ;;
esac`;

let forge;
let bench;
let firstCommit;
beforeAll(async () => {
  forge = await startForge({ "rustup-init": RUSTUP_INIT });
  bench = await openBench({ registries: [{ type: "cargo", url: `${forge.url}/` }] });
  const lib = join(forge.dir, "acme/lib");
  firstCommit = await commitFiles(lib, { version: "1" });
  await commitFiles(lib, { version: "2", "package.json": '{ "scripts": { "ship": "npm publish" } }' });
});
afterAll(async () => {
  await bench[Symbol.asyncDispose]();
  await forge[Symbol.asyncDispose]();
});

const checkout = (inputs = {}) => ({ uses: "actions/checkout@v4", with: inputs });
const statuses = ({ steps }) => steps.map(({ status }) => status);

async function open(steps, { files = {}, env = {}, request = {} } = {}) {
  const context = { ...PUSH, serverUrl: forge.url };
  const plan = await planOf({ ...files, [WORKFLOW]: workflowOf(steps, { env }) }, { context, ...request });
  expect(plan.gaps).toEqual([]);
  return { plan, ...(await bench.open(plan, files)) };
}

describe.concurrent("a checkout", () => {
  test("into a folder really lies there for each step, and in work/ after it", async () => {
    const action =
      "runs: { using: composite, steps: [{ shell: bash, run: 'test -f $GITHUB_ACTION_PATH/action.yml' }] }";
    const inShop = { "working-directory": "src/shop" };
    const { plan, replay, work } = await open(
      [
        checkout({ path: "${{ env.ROOT }}/src/shop" }),
        checkout({ repository: "acme/lib", path: "src/lib" }),
        { uses: "./src/shop/tool" },
        { run: 'test "$(pwd -P)" = "$GITHUB_WORKSPACE/src/shop" && cp ../lib/version seen', ...inShop },
        { run: "npm run ship", "working-directory": "src/lib" },
        { run: "sleep 60", "timeout-minutes": 0.001, if: "hashFiles('src/shop/seen') != ''", ...inShop },
      ],
      { files: { "tool/action.yml": action }, env: { ROOT: "${{ github.workspace }}" } },
    );
    expect(statuses(await replay.run({ pastFailures: true })).slice(0, 5)).toEqual([
      "skipped",
      "passed",
      "passed",
      "passed",
      "not-run",
    ]);
    expect((await replay.rerun(5)).status).toBe("failed");
    expect(await readFile(join(work, "seen"), "utf8")).toBe("2");
    expect([plan.steps[3]?.directory, replay.directoryOf(4)]).toEqual(["", "../lib"]);
    expect((await replay.shell("cat seen; echo $PWD/seen")).output).toBe("2seen\n");
  });

  test("of a second repository takes the forge and the commit from the log", async () => {
    const log = [
      "##[group]Run actions/checkout@v4\nwith:\n  repository: acme/lib\n##[endgroup]",
      `[command]/usr/bin/git remote add origin ${forge.url}/acme/lib`,
      `[command]/usr/bin/git log -1 --format=%H\n${firstCommit}\n`,
    ].join("\n");
    const steps = [
      checkout(),
      checkout({ repository: "acme/lib", path: "lib" }),
      { run: "grep 1 lib/version" },
    ];
    const { replay } = await open(steps, { request: { context: PUSH, log } });
    expect(statuses(await replay.run())).toEqual(["skipped", "passed", "passed"]);
  });

  test("of a repository that cannot be fetched is the environment's failure", async () => {
    const { replay } = await open([checkout({ repository: "acme/private", path: "lib" }), { run: "false" }]);
    const result = await replay.run();
    expect(statuses(result)).toEqual(["environment", "not-run"]);
    expect(result.steps[0].reason).toMatch(/cannot fetch acme\/private.*not found/);
  });

  test("brings submodules at their commits, by relative and SSH addresses", async () => {
    const entry = (path, url) => `[submodule "${path}"]\npath = ${path}\nurl = ${url}\n`;
    const files = { ".gitmodules": entry("near", "../lib") + entry("ssh", "git@127.0.0.1:acme/lib") };
    const check = { run: 'test "$(cat near/version ssh/version)" = 11' };
    const { replay, work } = await open([checkout({ submodules: true }), check], { files });
    await commitFiles(work, {}, { near: firstCommit, ssh: firstCommit });
    expect(statuses(await replay.run())).toEqual(["skipped", "passed", "passed"]);
  });

  test.each([
    [{ path: "../out" }, /in the workspace/],
    [{ path: "again" }, /second folder/],
    [{ repository: "acme/lib" }, /in place of/],
    [{ repository: "acme/lib", path: ".github" }, /in place of/],
    [{ repository: "acme/lib", path: "lib", token: "${{ secrets.PAT }}" }, /key of its own/],
    [{ repository: "acme/lib", path: "lib", ref: "--upload-pack=x" }, /only the real run/],
  ])("with %j is a gap", async (inputs, expected) => {
    const context = { ...PUSH, serverUrl: forge.url };
    const { gaps } = await planOf(workflowOf([checkout(), checkout(inputs), { run: "check" }]), { context });
    expect(gaps.map(({ detail }) => detail).join()).toMatch(expected);
  });

  test("never guesses the forge", async () => {
    const { gaps } = await planOf(workflowOf([checkout({ repository: "acme/lib", path: "lib" })]));
    expect(gaps[0]?.detail).toMatch(/address is not known/);
  });
});

describe.concurrent("rustup", () => {
  const withMirror = (steps) => open(steps, { env: { RUSTUP_UPDATE_ROOT: forge.url } });

  test("installs a channel with its targets, and then serves the job's commands", async () => {
    const { replay, work } = await withMirror([
      { uses: "dtolnay/rust-toolchain@nightly", with: { targets: "wasm32-wasip1", components: "miri" } },
      { run: "rustup target add thumbv6m-none-eabi && cargo +beta test" },
    ]);
    expect((await replay.run()).tools).toContain("rust 1.99.0-nightly (abc 2026-12-01)");
    expect((await readFile(join(work, "calls"), "utf8")).trim().split("\n").slice(1)).toEqual([
      "rustup toolchain install nightly --no-self-update --target=wasm32-wasip1 --component=miri --allow-downgrade",
      "rustup default nightly",
      "rustup toolchain install beta --no-self-update --component=clippy --component=rustfmt",
      "rustup target add thumbv6m-none-eabi",
      "cargo +beta test",
    ]);
  });

  test("that fails is the environment's failure", async () => {
    const setup = { uses: "dtolnay/rust-toolchain@stable", with: { targets: "missing-target" } };
    const { replay } = await withMirror([setup, { run: "cargo test" }]);
    expect(statuses(await replay.run())).toEqual(["environment", "not-run"]);
  });
});
