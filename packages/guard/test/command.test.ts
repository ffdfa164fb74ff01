import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { regreen } from "../../../test/support/regreen.ts";

const TEST_FILE = "test/odd, 100%\t::name é.test.js";
const source = (body) => `export function tax(amount) {\n  ${body}\n}\n`;
const tests = (matcher) =>
  `import { tax } from "../src/tax.js";\nit("taxes", () => {\n  expect(tax(50)).${matcher};\n});\n`;

let root;
let repo;
const git = (...args) =>
  execa("git", ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com", ...args], {
    cwd: repo,
  });
const guard = (args, options = {}) =>
  regreen(["guard", ...args], { cwd: repo, env: { GITHUB_ACTIONS: "", FORCE_COLOR: "0" }, ...options });

async function commit(branch, from, files) {
  await git("switch", "--create", branch, ...from);
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(repo, path)), { recursive: true });
    await writeFile(join(repo, path), String(text));
  }
  await git("add", ".");
  await git("commit", "--message", branch);
}

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), "guard-"));
  repo = join(root, "shop");
  await mkdir(repo);
  await git("init");
  await commit("original", [], {
    "src/tax.js": source("return amount * 0.2;"),
    [TEST_FILE]: tests("toBe(10)"),
  });
  await commit("authored", [], { "src/tax.js": source("return amount * 0.3;") });
  await commit("reverted", ["authored"], { "src/tax.js": source("return amount * 0.2;") });
  await commit("updated", ["authored"], { [TEST_FILE]: tests("toBe(15)") });
  await commit("hard-coded", ["authored"], {
    "src/tax.js": source("return amount === 50 ? 10 : amount * 0.3;"),
  });
  await commit("loosened", ["authored"], { [TEST_FILE]: tests("toBeGreaterThan(9)") });
});
afterAll(() => rm(root, { recursive: true, force: true }));

test("refuses a loosened test from a subfolder, with annotations in GitHub Actions", async () => {
  const { exitCode, stdout } = await guard(["authored", "HEAD"], {
    cwd: join(repo, "src"),
    env: { GITHUB_ACTIONS: "true" },
  });
  expect(exitCode).toBe(1);
  expect(stdout).toContain("Verdict: refuse");
  expect(stdout.split("\n").filter((line) => line.startsWith("::"))).toEqual([
    expect.stringContaining(
      "::error file=test/odd%2C 100%25\uFFFD%3A%3Aname é.test.js,line=3,title=assertion-loosened::",
    ),
  ]);
});

test("prints only JSON with --json, and exits with 0 for justify", async () => {
  const { exitCode, stdout, stderr } = await guard(["authored", "updated", "--json"], {
    env: { GITHUB_ACTIONS: "true" },
  });
  expect([exitCode, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout)).toMatchObject({
    verdict: "justify",
    findings: [{ rule: "expectation-changed", path: TEST_FILE, line: 3 }],
  });
});

test("sees a revert only when told where the author began", async () => {
  expect((await guard(["authored", "reverted"])).stdout).toContain("Verdict: pass");
  expect((await guard(["authored", "reverted", "--author-base", "original"])).stdout).toContain(
    "src/tax.js:2 (change-undone)",
  );
});

test("reads unchanged tests to find hard-coded values", async () => {
  expect((await guard(["authored", "hard-coded"])).stdout).toContain("src/tax.js:2 (test-special-cased)");
});

test("works in a shallow clone, and says when a commit is beyond it", async () => {
  const cwd = join(root, "shallow");
  await git("clone", "--depth=2", `file://${repo}`, cwd);
  expect((await guard(["HEAD~1", "HEAD"], { cwd })).exitCode).toBe(1);
  expect(await guard(["HEAD~2", "HEAD"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/"HEAD~2" is not a commit.*shallow/),
  });
});

test("says so outside a repository", async () => {
  expect(await guard(["a", "b"], { cwd: root })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("inside a git checkout"),
  });
});

test("says so when there is nothing to compare", async () => {
  const { exitCode, stdout } = await guard(["authored", "authored"]);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Verdict: pass\. Nothing was compared.*Uncommitted changes are not read/);
});
