import type { Line } from "../input/lines.ts";
import { blocksOf, findAll } from "../search.ts";
import { addTotals, lastLineOf, mergeFailures, type TestRun, totalsOfRun } from "./test-run.ts";

const SUMMARY =
  /^(?:\[\w+\] )?Tests run: (?<total>\d+), Failures: (?<failures>\d+), Errors: (?<errors>\d+), Skipped: (?<skipped>\d+)$/;
const FAILED =
  /^(?:\[ERROR\] )?(?!Tests run)(?<name>\S+) (?: |-- )Time elapsed: [\d.,]+ s(?:ec)? +<<< (?:FAILURE|ERROR)!/;

export function readSurefire(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const failures = blocksOf(output, findAll(output, FAILED), 60).map(({ hit, block }) => ({
    name: hit.groups.name ?? "",
    line: hit.line,
    reason: block[0]?.body,
  }));
  return {
    tool: "maven",
    passed: [],
    skipped: [],
    failures: mergeFailures(failures),
    totals: addTotals(summaries.map(totalsOfRun)),
    lastLine: lastLineOf(summaries),
  };
}
