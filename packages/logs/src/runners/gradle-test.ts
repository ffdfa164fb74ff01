import type { Line } from "../input/lines.ts";
import { blocksOf, findAll } from "../search.ts";
import { lastLineOf, mergeFailures, namesOf, type TestRun } from "./test-run.ts";

const SUMMARY = /^\d+ tests? completed, \d+ failed/;
const PASSED = /^(?<name>\S+ > .+) PASSED$/;
const SKIPPED = /^(?<name>\S+ > .+) SKIPPED$/;
const FAILED = /^(?<name>\S+ > .+) FAILED$/;

/** Gradle gives totals only when a test fails, so the census goes by the names that the build chose to print. */
export function readGradleTest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  const passed = namesOf(findAll(output, PASSED));
  if (summaries.length === 0 && passed.length === 0) return undefined;
  const failures = blocksOf(output, findAll(output, FAILED), 60).map(({ hit, block }) => ({
    name: hit.groups.name ?? "",
    line: hit.line,
    reason: block[0]?.body.trim(),
  }));
  return {
    tool: "gradle",
    passed,
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    silentWhenGreen: passed.length === 0,
    lastLine: lastLineOf(summaries),
  };
}
