import type { Line } from "../input/lines.ts";
import { blocksOf, findAll, type Hit, lastBefore } from "../search.ts";
import {
  firstOwnFrame,
  lastLineOf,
  mergeFailures,
  namesOf,
  type TestFailure,
  type TestRun,
  totalsInWords,
} from "./test-run.ts";

const SUMMARY = /^Tests: +\d.* total$/;
const PASSED = /^ +[✓√] (?<name>.+?)(?: \(\d+ m?s\))?$/;
const SKIPPED = /^ +(?:○ skipped|✎ todo) (?<name>.+)$/;
const FILE = /^ ?(?:FAIL|PASS) (?:.* )?(?:\.\/)?(?<path>\S+\.[cm]?[jt]sx?)(?: \(.*\))?$/;
const FAILED = /^ {2}● (?!Console$)(?<name>.+)$/;

export function readJest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const files = findAll(output, FILE);
  const failures = blocksOf(output, findAll(output, FAILED), 60).map(({ hit, block }) =>
    readFailure(hit, block, lastBefore(files, hit)?.groups.path),
  );
  return {
    tool: "jest",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    totals: totalsInWords(summaries),
    lastLine: lastLineOf(summaries),
  };
}

/** The name begins with the file, since many files may have a test by one title. */
function readFailure({ line, groups }: Hit, block: Line[], path?: string): TestFailure {
  const isNoTest = groups.name === "Test suite failed to run";
  const titles = isNoTest && path ? [] : (groups.name ?? "").split(" › ");
  const name = (path ? [path, ...titles] : titles).join(" > ");
  return { name, line, isNoTest, reason: block[0]?.body.trim(), file: firstOwnFrame(block) };
}
