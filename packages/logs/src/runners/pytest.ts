import type { Line } from "../input/lines.ts";
import { blocksOf, fileOf, findAll, findFirst, type Hit } from "../search.ts";
import {
  lastLineOf,
  mergeFailures,
  namesOf,
  type TestFailure,
  type TestRun,
  totalsInWords,
} from "./test-run.ts";

const SUMMARY =
  /^(?:=+ )?\d+ (?:passed|failed|skipped|errors?|deselected|xfailed)\b.* in \d+\.\d+(?:s| seconds)/;
const PASSED = /^(?<name>[^\s:]+\.py::.+?) (?:PASSED|XPASS)\b/;
const SKIPPED = /^(?<name>[^\s:]+\.py::.+?) (?:SKIPPED|XFAIL)\b/;
/** The short summary. A parameter in brackets may hold the dash that parts name from reason. */
const LISTED =
  /^(?:FAILED|ERROR|SUBFAILED[([].{0,200}?[)\]]) (?<name>(?<path>[^\s:]+\.py)(?:::(?<test>[^\s[]+(?:\[.*?\])?))?)(?: - (?<reason>.*))?$/;
const HEADING = /^_+ (?:ERROR (?:at \w+ of|collecting) )?(?<name>[^\s_].*?|_\w.*?) _+$/;
const ERROR = /^E {3}\s*(?<reason>.+)/;
const PLACE = /^(?<path>[^\s:]+\.py):(?<row>\d+):/;
/** Each of these is in the summary's failures, though it is no test, or one that is counted already. */
const COUNTED_TWICE = /^_+ ERROR (?:at teardown of|collecting) |^SUBFAILED/;

export function readPytest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  const totals = totalsInWords(summaries);
  if (!totals) return undefined;
  const failures = totals.failed > 0 ? mergeFailures(readFailures(output)) : [];
  return {
    tool: "pytest",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures,
    totals: { ...totals, failed: Math.max(totals.failed - findAll(output, COUNTED_TWICE).length, 0) },
    lastLine: lastLineOf(summaries),
  };
}

/** The short summary has the full names. Where it is turned off, the headings of the tracebacks must do. */
function readFailures(output: Line[]): TestFailure[] {
  const tracebacks = blocksOf(output, findAll(output, HEADING), 300);
  const listed = findAll(output, LISTED);
  if (listed.length === 0) {
    return tracebacks.map(({ hit, block }) =>
      readFailure(hit.groups.name?.replace(/^(\w+)\.(?!py$)/, "$1::"), hit, block),
    );
  }
  const byHeading = new Map(tracebacks.map(({ hit, block }) => [hit.groups.name, block]));
  return listed.map((hit) => {
    const { name, path, test } = hit.groups;
    return readFailure(name, hit, byHeading.get(test?.replaceAll("::", ".") ?? path) ?? []);
  });
}

function readFailure(name = "", hit: Hit, traceback: Line[]): TestFailure {
  // In a narrow terminal the summary cuts the reason short.
  const stated = hit.groups.reason?.endsWith("...") ? undefined : hit.groups.reason;
  const { path } = hit.groups;
  const place = findAll(traceback, PLACE).find(({ groups }) => !path || groups.path === path);
  return {
    name,
    line: hit.line,
    isNoTest: name.endsWith(".py"),
    reason: stated ?? findFirst(traceback, ERROR)?.groups.reason,
    file: fileOf(place ?? hit),
  };
}
