import { existsSync } from "node:fs";
import { mkdtempDisposable, readdir, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { serviceOfImage, ToolchainStore, whyUnavailable } from "../src/toolchains/index.ts";
import type { ToolName } from "../src/toolchains/types.ts";
import { pickVersion } from "../src/toolchains/versions.ts";

const OFFERED = {
  node: ["20.9.0", "22.9.0", "22.13.0", "22.17.0", "25.2.1"],
  python: ["3.9.2", "3.10.4", "3.12.1", "3.13.0rc1"],
  go: ["1.23.7", "1.24.1", "1.24.13"],
  java: ["8.0.472", "17.0.5.8", "21.0.1"],
};

test.each([
  ["node", "22.x", "22.17.0"],
  ["node", "v22.14.0", "22.17.0"],
  ["node", "lts/iron", "20.9.0"],
  ["node", "latest", "25.2.1"],
  ["node", "23", undefined],
  ["python", "3.x", "3.12.1"],
  ["python", ">=3.9, <3.11", "3.10.4"],
  ["python", "3.11", undefined],
  ["python", "3.12t", "3.12.1"],
  ["go", "oldstable", "1.23.7"],
  ["go", "1.24.0", "1.24.1"],
  ["java", "1.8", "8.0.472"],
])("%s %s is %s", (tool, wanted, picked) => {
  expect(pickVersion(tool as ToolName, wanted, OFFERED[tool])).toBe(picked);
});

test.each(["nightly", "pypy-3.11", "--prefix=/", "file:../a"])("%s is refused", (wanted) => {
  expect(whyUnavailable("python", wanted)).toContain("not a numbered release");
});

test("only the official images are stood in for", () => {
  const images = ["postgres:16.2-alpine", "redis", "postgis/postgis:16", "acme/redis:7"];
  expect(images.map(serviceOfImage)).toEqual([
    { tool: "postgres", version: "16.2" },
    { tool: "redis", version: "" },
    undefined,
    undefined,
  ]);
});

test("a download ends when the last caller that waits for it is aborted", async () => {
  await using folder = await mkdtempDisposable(join(tmpdir(), "regreen-toolchains-"));
  const pidFile = join(folder.path, "pid");
  const stalled = `#!/bin/sh
[ "$1" = search ] && exec echo '{ "result": { "pkgs": [{ "version": "1.0.0" }] } }'
mkdir -p "$8" && echo $$ > ${pidFile}.new && mv ${pidFile}.new ${pidFile} && exec sleep 600`;
  await writeFile(join(folder.path, "micromamba"), stalled, { mode: 0o755 });
  vi.stubEnv("PATH", `${folder.path}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  const store = new ToolchainStore(join(folder.path, "store"));
  const [first, second] = [new AbortController(), new AbortController()];
  const waits = [first, second].map(({ signal }) =>
    store.provide("just", "1", signal).catch((reason) => reason),
  );
  const patiently = { timeout: 20_000 };
  const installer = `/proc/${Number(await vi.waitFor(() => readFile(pidFile, "utf8"), patiently))}`;

  first.abort("a push");
  expect(await waits[0]).toBe("a push");
  expect(await readdir(join(folder.path, "store/just"))).toHaveLength(1);
  second.abort("a close");
  expect(await waits[1]).toBe("a close");
  await expect.poll(() => existsSync(installer), patiently).toBe(false);
  await expect.poll(() => readdir(join(folder.path, "store/just")), patiently).toEqual([]);
});
