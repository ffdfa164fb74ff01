import type { Line } from "../input/lines.ts";
import { blocksOf, findAll, findFirst, type Hit } from "../search.ts";
import { addTotals, lastLineOf, mergeFailures, type TestRun, type Totals } from "./test-run.ts";

const SUMMARY =
  /^(?:\[\w+\] )?Tests run: (?<total>\d+), Failures: (?<failures>\d+), Errors: (?<errors>\d+), Skipped: (?<skipped>\d+)(?:, Flakes: \d+)?$/;
const FAILED =
  /^(?:\[ERROR\] )?(?!Tests run)(?<name>\S.*?) (?: |-- )Time elapsed: [\d.,]+ s(?:ec)? +<<< (?:FAILURE|ERROR)!/;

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
    totals: addTotals(summaries.map(totalsOf)),
    // `mvn --quiet` prints errors alone.
    silentWhenGreen:
      summaries.some(({ line }) => line.body.startsWith("[ERROR]")) && !findFirst(output, /^\[INFO\]/),
    lastLine: lastLineOf(summaries),
  };
}

function totalsOf({ groups }: Hit): Totals {
  const failed = Number(groups.failures) + Number(groups.errors);
  const skipped = Number(groups.skipped);
  return { passed: Number(groups.total) - failed - skipped, failed, skipped };
}
