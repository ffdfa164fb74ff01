import type { Line } from "../input/lines.ts";
import { blocksOf, fileOf, findAll, findFirst, type Hit } from "../search.ts";
import { addTotals, lastLineOf, mergeFailures, namesOf, type TestRun, totalsOfRun } from "./test-run.ts";

const SUMMARY = /^Ran (?<total>\d+) tests? in [\d.]+s$/;
const PASSED = /^(?<name>\w+ \([\w.]+\)) \.\.\. ok$/;
const SKIPPED = /^(?<name>\w+ \([\w.]+\)) \.\.\. (?:skipped|expected failure)/;
const FAILED = /^(?:FAIL|ERROR): (?<name>\w+ \([\w.]+\))/;
const REASON = /^(?<reason>[\w.]*(?:Error|Exception)\b.*)/;
const PLACE = /^ {2}File "(?<path>[^"]+)", line (?<row>\d+)/;
const COUNT = /(?:\(|, )(\w+)=(\d+)/g;

export function readUnittest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const failures = blocksOf(output, findAll(output, FAILED), 60).map(({ hit, block }) => ({
    name: hit.groups.name ?? "",
    line: hit.line,
    reason: findFirst(block, REASON)?.groups.reason,
    file: fileOf(findFirst(block, PLACE)),
  }));
  return {
    tool: "unittest",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    totals: addTotals(summaries.map((hit) => totalsOfRun(withCounts(hit, output)))),
    lastLine: lastLineOf(summaries),
  };
}

/** The line after "Ran 3 tests" has the rest, as in "FAILED (failures=1, skipped=1)". */
function withCounts(summary: Hit, output: Line[]): Hit {
  const counts = [...(output[summary.index + 1]?.body ?? "").matchAll(COUNT)].map(([, word, amount]) => [
    word,
    amount,
  ]);
  return { ...summary, groups: { ...summary.groups, ...Object.fromEntries(counts) } };
}
