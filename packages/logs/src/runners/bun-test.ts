import type { Line } from "../input/lines.ts";
import { findAfter, findAll, type Hit, lastBefore } from "../search.ts";
import {
  firstOwnFrame,
  lastLineOf,
  mergeFailures,
  namesOf,
  type TestFailure,
  type TestRun,
  totalsInWords,
} from "./test-run.ts";

const SUMMARY = /^Ran \d+ tests? across \d+ files?\./;
/** Errors between tests have a line of their own too, but are already among the `fail`. */
const COUNT = /^ +\d+ (?:pass|fail|skip|todo)$/;
const NAME = /(?<name>.+?)(?: \[[\d.]+m?s\])?$/.source;
const PASSED = new RegExp(`^(?:\\(pass\\)|✓) ${NAME}`);
const SKIPPED = new RegExp(`^(?:\\((?:skip|todo)\\)|[»✎]) ${NAME}`);
const FAILED = new RegExp(`^(?:\\(fail\\)|✗) ${NAME}`);
const UNHANDLED = /^# (?<name>Unhandled error between tests)$/;
const ERROR = /^(?:error|\w*Error): /;
const REACH = 60;

export function readBunTest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const passed = findAll(output, PASSED);
  const failed = findAll(output, FAILED);
  const failures = failed.map((hit, position) => {
    const previous = Math.max(failed[position - 1]?.index ?? -1, lastBefore(passed, hit)?.index ?? -1);
    return readFailure(hit, output.slice(Math.max(previous + 1, hit.index - REACH), hit.index));
  });
  const unhandled = findAll(output, UNHANDLED).map(({ line, index, groups }) => ({
    name: groups.name ?? "",
    line,
    reason: findAfter(output, index, ERROR, REACH)?.line.body,
    isNoTest: true,
  }));
  return {
    tool: "bun",
    passed: namesOf(passed),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures([...failures, ...unhandled]),
    totals: totalsInWords(findAll(output, COUNT)),
    lastLine: lastLineOf(summaries),
  };
}

/** Bun prints a test's error above its name. */
function readFailure({ line, groups }: Hit, above: Line[]): TestFailure {
  const error = findAll(above, ERROR).at(-1);
  const details = error ? above.slice(error.index) : [];
  return { name: groups.name ?? "", line, reason: error?.line.body, file: firstOwnFrame(details) };
}
