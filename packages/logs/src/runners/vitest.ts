import type { Line } from "../input/lines.ts";
import { blocksOf, fileOf, findAll, findFirst, lastBefore } from "../search.ts";
import {
  firstOwnFrame,
  lastLineOf,
  mergeFailures,
  namesOf,
  type TestFailure,
  type TestRun,
  totalsInWords,
} from "./test-run.ts";

const BANNER = /^ RUN +v\d|^ Test Files {2}|^⎯+ Failed (?:Tests|Suites) \d/;
const SUMMARY = /^ +Tests {2}(?:\d|no tests)/;
const FAILED = /^ FAIL {2}(?:\|[^|]+\| | \S+ {2})?(?<name>(?<path>[^>[]+?)(?: > .+)?)(?: \[ [^\]]+ \])?$/;
const PASSED = /^ +✓ (?:\|[^|]+\| )?(?<name>\S+ > .+?)(?: \d+m?s)?$/;
const SKIPPED = /^ +[↓□] (?:\|[^|]+\| )?(?<name>\S+ > .+?)(?: \d+m?s)?(?: \[[^\]]{0,200}\])?$/;
const SECTION = /^⎯+ (?<title>Failed (?:Tests|Suites)|Unhandled Errors) /;
const UNHANDLED = /^⎯+ (?<name>Unhandled Rejection|Uncaught Exception) ⎯/;

export function readVitest(output: Line[]): TestRun | undefined {
  if (!findFirst(output, BANNER)) return undefined;
  const summaries = findAll(output, SUMMARY);
  return {
    tool: "vitest",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures([...readFailures(output, FAILED), ...readFailures(output, UNHANDLED)]),
    totals: totalsInWords(summaries),
    lastLine: lastLineOf(summaries),
  };
}

function readFailures(output: Line[], heading: RegExp): TestFailure[] {
  const failures: TestFailure[] = [];
  const sections = findAll(output, SECTION);
  // Tests that failed with one error are listed together above it, so the list is read from its end.
  for (const { hit, block } of blocksOf(output, findAll(output, heading), 40).reverse()) {
    const reason = block[0]?.body.trim() ?? failures.at(-1)?.reason;
    failures.push({
      name: hit.groups.name ?? "",
      line: hit.line,
      reason,
      isNoTest: (lastBefore(sections, hit)?.groups.title ?? "Failed Tests") !== "Failed Tests",
      file: firstOwnFrame(block) ?? fileOf(hit),
    });
  }
  return failures.reverse();
}
