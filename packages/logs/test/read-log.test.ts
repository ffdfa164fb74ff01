import { expect, test } from "vitest";
import { formatExcerpt, readLog } from "../src/index.ts";
import { fixture, job, step } from "./support.ts";

const lines = (count, write) => Array.from({ length: count }, (_, n) => `${write(n)}\n`).join("");
const letters = (n) => n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
const textsOf = async (log, options) => (await readLog(log, options)).excerpt.map(({ text }) => text);

test("an empty log is unknown", async () => {
  expect(await readLog("")).toMatchObject({ category: "unknown", confidence: 0, excerpt: [] });
});

test("GitLab's stamps and sections are read, and a line that came in parts is whole", async () => {
  const stamp = "2026-01-02T03:04:05.123456Z 01O";
  const log = [
    `${stamp} section_start:1:step_script\r\x1b[0KExecuting "step_script"`,
    `${stamp} \x1b[32;1m$ npx tsc\x1b[0;m`,
    `${stamp} cart.ts(2,20): error TS23`,
    `${stamp}+04: Cannot find name 'rate'.`,
    `${stamp} section_start:2:after_script\r\x1b[0KRunning after_script`,
    `${stamp} error: nothing to clean`,
    `${stamp} ERROR: Job failed: exit code 2`,
  ].join("\n");
  const report = await readLog(log);
  expect(report).toMatchObject({ tool: "tsc", confidence: 0.95 });
  expect(report.excerpt).toContainEqual({
    line: 3,
    text: "cart.ts(2,20): error TS2304: Cannot find name 'rate'.",
  });
  expect(report.excerpt.at(-1)).toMatchObject({ line: 7 });
  const late = log.replace("exit code 2", "execution took longer than 1h0m0s seconds");
  expect((await readLog(late)).category).toBe("timeout");
});

test("Jenkins's notes are dropped, and a lost agent is known above its stack", async () => {
  const start = "Started by timer\n\x1b[8mha:AAAA\x1b[0m[Pipeline] sh\n+ mypy .\n";
  const typed = await readLog(
    `${start}${fixture("mypy")}ERROR: script returned exit code 1\nFinished: FAILURE`,
  );
  expect(typed).toMatchObject({ tool: "mypy", confidence: 0.95 });
  const late = await readLog(`${start}Cancelling nested steps due to timeout\nFinished: ABORTED`);
  expect(late.category).toBe("timeout");
  const stack = lines(30, (n) => `\tat hudson.Launcher.run(Launcher.java:${n})`);
  const lost = await readLog(`${start}FATAL: command execution failed\n${stack}Finished: FAILURE`);
  expect(lost.symptom).toBe("runner-lost");
});

test("a command that a tool echoes does not end Travis's step", async () => {
  const log = `Build system information\n$ yarn lint\n${fixture("tsc")}$ node report.js\nThe command "yarn lint" exited with 1.`;
  expect((await readLog(log)).tool).toBe("tsc");
});

test("the log that gh prints, with job and step before each line, reads like the raw one", async () => {
  const raw = job(fixture("jest"));
  expect(await readLog(raw.replace(/^/gm, "test (22)\tRun make check\t"))).toEqual(await readLog(raw));
});

test.each([
  ["a failed test", "not ok 2 - adds up\n  wanted: 3\n  found: 4"],
  ["a linter's report", "lib/cart.rb:3:1: C: Missing top comment.\nclass Cart\n^^^^^"],
  ["a dead link", "Issues\n  1. [L12] 404 https://docs.example/cart"],
  ["an unknown compiler's error", "Error in cart.zz: rate has no value\n    total = rate\n            ^"],
])("%s is kept whole, far above the end", async (_, block) => {
  const passed = (from) => lines(400, (n) => `ok ${n} - handles an error in ${letters(from + n)}`);
  const texts = await textsOf(job(`${passed(0)}${block}\n${passed(400)}`), { maxLines: 20 });
  expect(texts).toEqual(expect.arrayContaining(block.split("\n")));
});

test.each([
  "handles an error    OK (0.08s)",
  "handles an error\tPASS",
  "(pass) handles an error",
  "SKIP on error",
])("a failure is kept above many results like: %s", async (result) => {
  const block = ["cart ❌ adds up", "wanted 3", "found 4"];
  const rest = lines(400, (n) => result.replace("error", `error in ${letters(n)}`));
  const texts = await textsOf(job(`${block.join("\n")}\n${rest}`), { maxLines: 10 });
  expect(texts).toEqual(expect.arrayContaining(block));
});

test("a green run's errors give way to a new one", async () => {
  const usual = lines(200, (n) => `Error: no ${letters(n)} service, as expected`);
  const log = job(`the rates are from last year\n${usual}`);
  expect(await textsOf(log, { maxLines: 10 })).not.toContain("the rates are from last year");
  expect(await textsOf(log, { maxLines: 10, passing: step("make check", usual) })).toContain(
    "the rates are from last year",
  );
});

test("with the failure known, passed tests and the runtime's own frames are left out", async () => {
  const passed = lines(50, (n) => `▶ errors of ${letters(n)}\n  ✔ throws an error (1.5ms)`);
  const frames = lines(8, (n) => `      at Test.run${letters(n)} (node:internal/test_runner/test:9:1)`);
  const texts = await textsOf(
    job(`${passed}${fixture("node24").replace(/^(?=.*generatedMessage)/m, frames)}`),
  );
  expect(texts).toContain("  AssertionError [ERR_ASSERTION]: 4 == 3");
  expect(texts.filter((text) => /throws an|errors of|node:internal\/test_runner/.test(text))).toEqual([]);
});

test("repeats are folded and cuts are marked", async () => {
  const log = `${lines(50, (n) => `Compiling ${letters(n)}`)}${lines(9, () => "error: no rates")}`;
  const { excerpt } = await readLog(log, { maxLines: 1 });
  expect(formatExcerpt(excerpt)).toBe("    [50 lines cut]\n51  error: no rates\n    [repeated 8 more times]");
});

test("an error in the middle of a large log keeps its number", async () => {
  const noise = "copied one more file to the output folder\n".repeat(60_000);
  const { excerpt } = await readLog(`${noise}error: no such target\n${noise}`);
  expect(excerpt).toContainEqual({ line: 60_001, text: "error: no such target" });
});

test("failures spread over a large log are all counted", async () => {
  const noise = "the test server handled one more request for the list of carts\n".repeat(400);
  const failure = (n) => `FAIL src/${n}.test.js\n  ● cart › adds up\n\n    no rates\n${noise}`;
  const { failedTests, problems } = await readLog(
    job(`${lines(300, failure)}Tests:       300 failed, 300 total`),
  );
  expect(failedTests).toEqual(Array.from({ length: 300 }, (_, n) => `src/${n}.test.js > cart > adds up`));
  expect(problems.filter(({ reason }) => reason === "no rates").length).toBeGreaterThan(290);
});
