import type { Line } from "../input/lines.ts";
import { blocksOf, fileOf, findAll, findFirst } from "../search.ts";
import { lastLineOf, mergeFailures, namesOf, type TestRun } from "./test-run.ts";

const SUMMARY = /^(?:ok {2}|FAIL)\t\S+\t/;
const PASSED = /^ *--- PASS: (?<name>\S+)/;
const SKIPPED = /^ *--- SKIP: (?<name>\S+)/;
const FAILED = /^ *--- FAIL: (?<name>\S+)/;
const PLACE = /^ +(?<path>\S+\.go):(?<row>\d+): ?(?<reason>.*)/;

export function readGoTest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const failures = blocksOf(output, findAll(output, FAILED), 60).map(({ hit, block }) => ({
    name: hit.groups.name ?? "",
    line: hit.line,
    reason: findFirst(block.slice(0, 1), PLACE)?.groups.reason,
    file: fileOf(findFirst(block, PLACE)),
  }));
  return {
    tool: "go",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    totals: undefined,
    lastLine: lastLineOf(summaries),
  };
}
