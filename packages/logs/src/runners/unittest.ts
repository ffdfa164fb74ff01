import type { Line } from "../input/lines.ts";
import { blocksOf, fileOf, findAll, findFirst, type Hit } from "../search.ts";
import { lastLineOf, mergeFailures, type TestFailure, type TestRun, type Totals } from "./test-run.ts";

const SUMMARY = /^Ran (?<total>\d+) tests? in [\d.]+s$/;
const PASSED = /^(?<method>\w+) \((?<place>[\w.]+)\) \.\.\. ok$/;
const SKIPPED = /^(?<method>\w+) \((?<place>[\w.]+)\) \.\.\. (?:skipped|expected failure)/;
const FAILED = /^(?:FAIL|ERROR): (?<method>[\w.]+)(?: \((?<place>[\w.]+)\)|$)/;
const RULE = /^={70}$/;
const NO_TEST = /\.(?:setUp|tearDown)(?:Class|Module)$|^unittest\.loader\./;
const REASON = /^(?<reason>[\w.]*(?:Error|Exception)\b.*)/;
const PLACE = /^ {2}File "(?<path>[^"]+)", line (?<row>\d+)/;

export function readUnittest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const headings = findAll(output, FAILED).filter(({ index }) => RULE.test(output[index - 1]?.body ?? ""));
  const failures = mergeFailures(
    blocksOf(output, headings, 60).map(({ hit, block }) => ({
      name: nameOf(hit),
      line: hit.line,
      isNoTest: NO_TEST.test(nameOf(hit)),
      reason: findFirst(block, REASON)?.groups.reason,
      file: fileOf(findFirst(block, PLACE)),
    })),
  );
  return {
    tool: "unittest",
    passed: findAll(output, PASSED).map(nameOf),
    skipped: findAll(output, SKIPPED).map(nameOf),
    failures,
    totals: totalsOf(summaries, failures, output),
    lastLine: lastLineOf(summaries),
  };
}

/** From Python 3.11 on, the place in brackets ends in the method's name too. */
function nameOf({ groups: { method = "", place } }: Hit): string {
  if (!place) return method;
  return place.endsWith(`.${method}`) ? place : `${place}.${method}`;
}

/** The runner's own count of failures takes in each subtest and hook, so the failed tests are counted by name. */
function totalsOf(summaries: Hit[], failures: TestFailure[], output: Line[]): Totals {
  let total = 0;
  let skipped = 0;
  for (const { groups, index } of summaries) {
    total += Number(groups.total);
    skipped += Number(/skipped=(\d+)/.exec(output[index + 1]?.body ?? "")?.[1] ?? 0);
  }
  const failed = failures.filter(({ isNoTest }) => !isNoTest).length;
  return { passed: Math.max(total - skipped - failed, 0), failed, skipped };
}
