import { readdirSync } from "node:fs";
import { Readable } from "node:stream";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readLog, sameFailure, takeCensus } from "../src/index.ts";
import { fixture, job } from "./support.ts";

const OUTPUTS = readdirSync(`${import.meta.dirname}/fixtures`).map((name) =>
  fixture(name.replace(".log", "")),
);
const REAL_LINES = [...new Set(OUTPUTS.flatMap((output) => job(output).split("\n")))];
const anyLine = fc.oneof(
  { arbitrary: fc.constantFrom(...REAL_LINES), weight: 5 },
  fc.string({ unit: "binary" }),
);
const anyLog = fc.array(anyLine, { maxLength: 60, size: "max" }).map((lines) => lines.join("\n"));
const check = (property, numRuns = 60) => fc.assert(property, { seed: 1, numRuns });

test("an excerpt holds real lines, within both limits", async () => {
  await check(
    fc.asyncProperty(fc.array(fc.lorem({ maxCount: 60 }), { maxLength: 40 }), async (lines) => {
      const { excerpt } = await readLog(lines.join("\n"), { maxLines: 7, maxBytes: 600 });
      expect(excerpt.length).toBeLessThanOrEqual(7);
      expect(Buffer.byteLength(excerpt.map(({ text }) => text).join("\n"))).toBeLessThanOrEqual(600);
      for (const { line, text } of excerpt) expect(lines[line - 1]).toContain(text.replace(/…$/, ""));
    }),
  );
});

test("any mix of tools' lines gives an ordered excerpt with no control code, and whole counts", async () => {
  await check(
    fc.asyncProperty(anyLog, async (log) => {
      const { excerpt } = await readLog(log);
      const numbers = excerpt.map(({ line }) => line);
      expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
      expect(excerpt.map(({ text }) => text).join("")).not.toMatch(/[^\P{Cc}\t]/u);
      expect(Object.values(takeCensus(log).totals ?? {}).every((n) => Number.isInteger(n) && n >= 0)).toBe(
        true,
      );
    }),
  );
});

test("line endings and the size of a stream's chunks change nothing", async () => {
  await check(
    fc.asyncProperty(anyLog, fc.integer({ min: 1, max: 300 }), async (log, size) => {
      const bytes = Buffer.from(`\uFEFF${log.replaceAll("\n", "\r\n")}`);
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, n) =>
        bytes.subarray(n * size, (n + 1) * size),
      );
      expect(await readLog(Readable.from(chunks))).toEqual(await readLog(log));
    }),
    30,
  );
});

test("sameFailure does not depend on the order of its two reports", async () => {
  const reports = await Promise.all(OUTPUTS.map((output) => readLog(output)));
  const lopsided = reports.filter((a) => reports.some((b) => sameFailure(a, b) !== sameFailure(b, a)));
  expect(lopsided).toEqual([]);
});

// A pattern that backtracks without bound would never finish these lines, and the test would time out.
test("real lines that turn into a long repetition are read like any other", async () => {
  const stretch = fc.record({ at: fc.nat(), width: fc.integer({ min: 1, max: 4 }) });
  await check(
    fc.asyncProperty(fc.constantFrom(...OUTPUTS), stretch, async (output, { at, width }) => {
      const stretched = output.split("\n").map((line) => {
        const start = at % (line.length + 1);
        return `${line.slice(0, start)}${line.slice(start, start + width).repeat(900 / width)}!`;
      });
      const { excerpt } = await readLog(`${output}\n${stretched.join("\n")}`);
      expect(excerpt.length).toBeGreaterThan(0);
    }),
  );
});
