import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readLog, sameFailure, takeCensus } from "../src/index.ts";

const fixture = (name) => readFileSync(`${import.meta.dirname}/fixtures/${name}.log`, "utf8");
const step = (script, output) =>
  `##[group]Run ${script}\n${script}\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n${output}\n`;
const job = (output, before = "") =>
  `${before}${step("make check", output)}##[error]Process completed with exit code 1.\nPost job cleanup.`.replace(
    /^/gm,
    "2026-01-02T03:04:05.1234567Z ",
  );

test.each([
  ["prettier", "format_error", "a.js"],
  ["biome", "format_error", "a.js"],
  ["black", "format_error", "a.py"],
  ["ruff-format", "format_error", "a.py"],
  ["gofmt", "format_error", "a.go"],
  ["rustfmt", "format_error", "m.rs"],
  ["eslint", "lint_error", "b.js"],
  ["ruff", "lint_error", "a.py"],
  ["jest", "test_failure", "c.test.js"],
  ["mocha", "test_failure", "c.test.js"],
  ["pytest", "test_failure", "test_cart.py"],
  ["node-spec", "test_failure", "a.test.js"],
])("%s is known in a job's log, and again in a replay elsewhere", async (name, category, path) => {
  const report = await readLog(`\uFEFF${job(fixture(name)).replaceAll("\n", "\r\n")}`);
  expect(report).toMatchObject({ category, confidence: 0.95 });
  expect(report.files[0].path).toBe(path);
  const replay = await readLog(fixture(name).replaceAll("/home/runner/work/shop/shop", "/job"));
  expect(replay.fingerprint).toBe(report.fingerprint);
  expect(sameFailure(report, replay)).toBe(true);
});

test("another reporter shows the same failure and census; another error is another failure", async () => {
  const spec = await readLog(fixture("node-spec"));
  expect(sameFailure(spec, await readLog(fixture("node-tap")))).toBe(true);
  expect(
    sameFailure(spec, await readLog(fixture("node-tap").replaceAll("rate is not a function", "no database"))),
  ).toBe(false);
  expect(takeCensus(fixture("node-spec"))).toEqual(takeCensus(fixture("node-tap")));
  expect(takeCensus(fixture("node-tap")).totals).toEqual({ passed: 2, failed: 2, skipped: 2 });
});

test("a network error counts only when the failed step ended on it", async () => {
  const reset = "npm error code ECONNRESET";
  expect((await readLog(job(reset))).symptom).toBe("network");
  expect((await readLog(job(`${reset}\n${fixture("jest")}`))).category).toBe("test_failure");
  expect((await readLog(job("", step(reset, reset)))).category).toBe("unknown");
});

test("an empty log is unknown", async () => {
  expect(await readLog("")).toMatchObject({ category: "unknown", confidence: 0, excerpt: [] });
});

test("an error in the middle of a large log keeps its number", async () => {
  const noise = "copied one more file to the output folder\n".repeat(200_000);
  const { excerpt } = await readLog(`${noise}error: no such target\n${noise}`);
  expect(excerpt).toContainEqual({ line: 200_001, text: "error: no such target" });
});

test("an excerpt holds real lines, within both limits", async () => {
  const property = fc.asyncProperty(
    fc.array(fc.lorem({ maxCount: 60 }), { maxLength: 40 }),
    async (lines) => {
      const { excerpt } = await readLog(lines.join("\n"), { maxLines: 7, maxBytes: 600 });
      expect(excerpt.length).toBeLessThanOrEqual(7);
      expect(Buffer.byteLength(excerpt.map(({ text }) => text).join("\n"))).toBeLessThanOrEqual(600);
      for (const { line, text } of excerpt) expect(lines[line - 1]).toContain(text.replace(/…$/, ""));
    },
  );
  await fc.assert(property, { seed: 1 });
});
