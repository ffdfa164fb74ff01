import type { Line } from "../input/lines.ts";
import { blocksOf, fileOf, findAll, findFirst, type Hit } from "../search.ts";
import {
  lastLineOf,
  mergeFailures,
  namesOf,
  type TestFailure,
  type TestRun,
  type Totals,
} from "./test-run.ts";

const SUMMARY = /^(?<status>ok {2}|FAIL)\t\S+\t/;
const PASSED = /^ *--- PASS: (?<name>\S+)/;
const SKIPPED = /^ *--- SKIP: (?<name>\S+)/;
const FAILED = /^ *--- FAIL: (?<name>\S+)/;
/** A test's messages follow its result, or with -v the line that says whose turn it is. */
const HEADING = /^ *(?:--- \w+:|=== (?:RUN|CONT|NAME)) +(?<name>\S+)/;
const MESSAGE = /^\s+(?<path>\S+\.go):(?<row>\d+): ?(?<reason>.*)|^panic: (?<panic>.*?)(?: \[recovered.*)?$/;

export function readGoTest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const isVerbose = findFirst(output, /^=== RUN /) !== undefined;
  return {
    tool: "go",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(readFailures(output)),
    totals: isVerbose ? undefined : countPackages(summaries),
    lastLine: lastLineOf(summaries),
  };
}

/** A test that failed only because its subtests did is left out. */
function readFailures(output: Line[]): TestFailure[] {
  const failed = findAll(output, FAILED);
  if (failed.length === 0) return [];
  const messages = firstMessages(output);
  const parents = new Set(namesOf(failed).flatMap((name) => /^.*(?=\/)/.exec(name)?.[0] ?? []));
  return failed.flatMap(({ line, groups: { name = "" } }) => {
    const message = messages.get(name);
    const reason = message?.groups.reason ?? message?.groups.panic;
    return parents.has(name) && !message ? [] : [{ name, line, reason, file: fileOf(message) }];
  });
}

function firstMessages(output: Line[]): Map<string | undefined, Hit> {
  const messages = new Map<string | undefined, Hit>();
  for (const { hit, block } of blocksOf(output, findAll(output, HEADING), 60)) {
    const message = findFirst(block, MESSAGE);
    if (message && !messages.has(hit.groups.name)) messages.set(hit.groups.name, message);
  }
  return messages;
}

/** Without -v no passed test is named or counted, so each package whose tests ran stands for one. */
function countPackages(summaries: Hit[]): Totals {
  const ran = summaries.filter(({ line }) => !line.body.endsWith("[no tests to run]"));
  const failed = ran.filter(({ groups }) => groups.status === "FAIL").length;
  return { passed: ran.length - failed, failed, skipped: summaries.length - ran.length };
}
