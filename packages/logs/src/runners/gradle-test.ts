import type { Line } from "../input/lines.ts";
import { blocksOf, findAll } from "../search.ts";
import { addTotals, lastLineOf, mergeFailures, namesOf, type TestRun, totalsOfRun } from "./test-run.ts";

const SUMMARY = /^(?<total>\d+) tests? completed, (?<failures>\d+) failed(?:, (?<skipped>\d+) skipped)?$/;
const PASSED = /^(?<name>\S+ > .+) PASSED$/;
const SKIPPED = /^(?<name>\S+ > .+) SKIPPED$/;
const FAILED = /^(?<name>\S+ > .+) FAILED$/;

export function readGradleTest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const failures = blocksOf(output, findAll(output, FAILED), 60).map(({ hit, block }) => ({
    name: hit.groups.name ?? "",
    line: hit.line,
    reason: block[0]?.body.trim(),
  }));
  return {
    tool: "gradle",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    totals: addTotals(summaries.map(totalsOfRun)),
    lastLine: lastLineOf(summaries),
  };
}
