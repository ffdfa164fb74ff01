import type { Line } from "../input/lines.ts";
import { fileOf, findAll } from "../search.ts";
import { lastLineOf, mergeFailures, namesOf, type TestRun, totalsInWords } from "./test-run.ts";

const SUMMARY = /^(?:=+ )?\d+ (?:passed|failed|skipped|errors?|deselected|xfailed)\b.* in \d+\.\d+s/;
const PASSED = /^(?<name>[^\s:]+\.py::.+?) (?:PASSED|XPASS)\b/;
const SKIPPED = /^(?<name>[^\s:]+\.py::.+?) (?:SKIPPED|XFAIL)\b/;
const FAILED = /^(?:FAILED|ERROR) (?<name>(?<path>[^\s:]+\.py)(?:::.+?)?)(?: - (?<reason>.*))?$/;

export function readPytest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const failures = findAll(output, FAILED).map((hit) => ({
    name: hit.groups.name ?? "",
    line: hit.line,
    reason: hit.groups.reason?.replace(/^\w*(?:: )?\.\.\.$/, ""),
    file: fileOf(hit),
  }));
  return {
    tool: "pytest",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    totals: totalsInWords(summaries),
    lastLine: lastLineOf(summaries),
  };
}
