import type { Line } from "../input/lines.ts";
import { blocksOf, findAll } from "../search.ts";
import {
  firstOwnFrame,
  lastLineOf,
  mergeFailures,
  namesOf,
  type TestRun,
  totalsInWords,
} from "./test-run.ts";

const SUMMARY = /^Tests: +\d.* total$/;
const PASSED = /^ +[✓√] (?<name>.+?)(?: \(\d+ m?s\))?$/;
const SKIPPED = /^ +(?:○ skipped|✎ todo) (?<name>.+)$/;
const FAILED = /^ {2}● (?!Console$)(?<name>.+)$/;

export function readJest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const failures = blocksOf(output, findAll(output, FAILED), 60).map(({ hit, block }) => ({
    name: (hit.groups.name ?? "").replaceAll(" › ", " > "),
    line: hit.line,
    reason: block[0]?.body.trim(),
    file: firstOwnFrame(block),
  }));
  return {
    tool: "jest",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    totals: totalsInWords(summaries),
    lastLine: lastLineOf(summaries),
  };
}
