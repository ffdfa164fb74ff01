import type { Line } from "../input/lines.ts";
import { blocksOf, findAll } from "../search.ts";
import { outsideNextest } from "./nextest.ts";
import { readPanic } from "./rust-panic.ts";
import { lastLineOf, mergeFailures, namesOf, type TestRun, totalsInWords } from "./test-run.ts";

const SUMMARY = /^test result: (?:ok|FAILED)\. \d+ passed/;
/** Without a doc test's line number, which any patch may move, and without notes such as "- should panic". */
const NAME = /(?<name>.+?)(?: \(line \d+\))?(?: - (?:should panic|compile(?: fail)?))?/.source;
const PASSED = new RegExp(`^test ${NAME} \\.{3} ok$`);
const SKIPPED = new RegExp(`^test ${NAME} \\.{3} ignored`);
const FAILED = new RegExp(`^(?:test|----) ${NAME} (?:\\.{3} FAILED|stdout ----)$`);

export function readCargoTest(wholeOutput: Line[]): TestRun | undefined {
  const output = outsideNextest(wholeOutput);
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const failures = blocksOf(output, findAll(output, FAILED), 60).map(({ hit, block }) => ({
    name: hit.groups.name ?? "",
    line: hit.line,
    ...readPanic(block),
  }));
  return {
    tool: "cargo",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    totals: totalsInWords(summaries),
    lastLine: lastLineOf(summaries),
  };
}
