import { expect, test } from "vitest";
import { readLog, sameFailure } from "../src/index.ts";
import { CHECKOUT, fixture, job, step } from "./support.ts";

const replay = (output) => readLog(output, { commandFailed: true });

async function fingerprints(logs) {
  return new Set(await Promise.all(logs.map(async (log) => (await readLog(log)).fingerprint)));
}

test.each([
  ["Node 20, 22 and 24", [fixture("node20"), fixture("node22"), fixture("node24")]],
  ["tsc's two formats", [fixture("tsc"), fixture("tsc-pretty")]],
  ["go test with and without -v", [fixture("go-test"), fixture("go-verbose")]],
  ["two versions of pnpm", [fixture("pnpm-stale"), fixture("pnpm12-stale")]],
  ["Python 3.10 and later", [fixture("unittest"), fixture("unittest").replace(/\.test_\w+\)/g, ")")]],
  [
    "Linux and Windows",
    [fixture("eslint"), fixture("eslint").replaceAll(`${CHECKOUT}/`, "D:\\a\\shop\\shop\\")],
  ],
  [
    "reruns of an unknown tool",
    [
      "Error: localhost:41023 gave no answer in 3.2s at 10:01:02, see /tmp/run-x1y2 (0x7f3a10)",
      "Error: localhost:39877 gave no answer in 11s at 17:45:00, see /tmp/run-k9q0 (0x55d2c8)",
    ],
  ],
])("one failure has one fingerprint across %s", async (_, outputs) => {
  expect((await fingerprints(outputs.map((output) => job(output)))).size).toBe(1);
});

test("each cause has its own fingerprint, and matches no other", async () => {
  const logs = [
    job(fixture("node22")),
    job(fixture("go-test")),
    job(fixture("go-test").replaceAll("TestTotal", "TestTax")),
    job(fixture("go-test").replace("got 4, want 3", "no rates")),
    job(fixture("tsc")),
    job(fixture("tsc").replaceAll("cart.ts", "tax.ts")),
    job("Error: no rates"),
    job("Error: no stock"),
    job("the bundle is too large"),
    job("the changelog has no entry"),
    job("", { script: "git diff --quiet" }),
    job("", { script: 'test -z "$(gofmt -l .)"' }),
  ];
  expect((await fingerprints(logs)).size).toBe(logs.length);
  const reports = await Promise.all(logs.map((log) => readLog(log)));
  for (const report of reports)
    expect(reports.filter((other) => sameFailure(report, other))).toEqual([report]);
});

test("a job that only gathers the others' results is not the failure that it reports", async () => {
  const gate = (time) =>
    job("# ❌ Some of the required to succeed jobs failed\n📝 test → ❌ failure").replaceAll(
      "03:04:05",
      time,
    );
  expect((await fingerprints([gate("01:00:00"), gate("02:00:00")])).size).toBe(1);
  const report = await readLog(gate("01:00:00"));
  expect(report).toMatchObject({ category: "unknown", failedTests: [] });
  expect(sameFailure(report, await readLog(job(fixture("node22"))))).toBe(false);
});

test("another reporter shows the same failure; another error is another failure", async () => {
  const spec = await readLog(fixture("node-spec"));
  expect(sameFailure(spec, await replay(fixture("node-tap")))).toBe(true);
  const other = fixture("node-tap").replaceAll("rate is not a function", "no database");
  expect(sameFailure(spec, await replay(other))).toBe(false);
});

test("a step that fails in silence matches a silent replay, and no other", async () => {
  const silent = await readLog(job("", { script: "git diff --quiet" }));
  expect(silent.cause).toBe("git diff --quiet failed and printed nothing");
  expect(sameFailure(silent, await replay(""))).toBe(true);
  expect(sameFailure(await replay(""), await replay("\n"))).toBe(true);
  expect(sameFailure(silent, await replay("fatal: not a git repository"))).toBe(false);
  expect(sameFailure(silent, await replay("something else"))).toBe(false);
});

test.each([
  ["empty", ""],
  ["blank", "\uFEFF\r\n"],
  ["cut off before its step's result", step("make check", "")],
])("a log that is %s matches nothing", async (_, log) => {
  const lost = await readLog(log);
  for (const output of ["", "something else", fixture("jest")]) {
    expect(sameFailure(lost, await replay(output))).toBe(false);
  }
  expect(sameFailure(lost, lost)).toBe(false);
});
