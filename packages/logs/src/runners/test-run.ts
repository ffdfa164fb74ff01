import { type Finding, SURE } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { fileOf, findAll, type Hit } from "../search.ts";
import type { FileMention, TestCensus } from "../types.ts";

export type Totals = NonNullable<TestCensus["totals"]>;

export interface TestFailure {
  name: string;
  line: Line;
  /** The first line of the error. */
  reason?: string;
  file?: FileMention;
  /** It is a suite, a hook or a file that failed, so no test by this name passes once it is repaired. */
  isNoTest?: boolean;
}

/** All that one runner says in a command's output, however many times it ran. */
export interface TestRun {
  tool: string;
  passed: string[];
  skipped: string[];
  failures: TestFailure[];
  totals?: Totals;
  /** The runner, as it is set up, says nothing when all pass, so this run has nothing to be compared with. */
  silentWhenGreen?: boolean;
  /** The number of the line with the last summary, or 0. */
  lastLine: number;
}

export type Runner = (output: Line[]) => TestRun | undefined;

const COUNT = /(?<![\d.])(\d+) ([a-z]+)/g;
/** By the first word after the number, as in "2 timed out" and "1 exec failed". */
const COUNTED_AS: Record<string, keyof Totals> = {
  pass: "passed",
  passed: "passed",
  passing: "passed",
  xpassed: "passed",
  fail: "failed",
  failed: "failed",
  failing: "failed",
  error: "failed",
  errors: "failed",
  timed: "failed",
  exec: "failed",
  skip: "skipped",
  skipped: "skipped",
  pending: "skipped",
  ignored: "skipped",
  todo: "skipped",
  xfailed: "skipped",
  expected: "skipped",
};
const FRAME =
  /^\s+(?:at |❯ )(?:[^(]{0,200}\(|\S+ )?(?<path>(?:file:\/\/|[A-Z]:)?[^\s():]+):(?<row>\d+):\d+\)?$/;
const ERROR_CLASS = /^(?:[\w.]*(?:Error|Exception)|error)(?: \[\w+\])?: /;

/** Reads summaries such as "2 failed, 5 passed". */
export function totalsInWords(summaries: Hit[]): Totals | undefined {
  return addTotals(
    summaries.map(({ line }) => {
      const totals = { passed: 0, failed: 0, skipped: 0 };
      for (const [, amount, word = ""] of line.body.matchAll(COUNT)) {
        const key = Object.hasOwn(COUNTED_AS, word) && COUNTED_AS[word];
        if (key) totals[key] += Number(amount);
      }
      return totals;
    }),
  );
}

export function addTotals(all: Totals[]): Totals | undefined {
  if (all.length === 0) return undefined;
  return all.reduce((a, b) => ({
    passed: a.passed + b.passed,
    failed: a.failed + b.failed,
    skipped: a.skipped + b.skipped,
  }));
}

export function namesOf(hits: Hit[]): string[] {
  return hits.flatMap(({ groups }) => groups.name ?? []);
}

export function lastLineOf(summaries: Hit[]): number {
  return summaries.at(-1)?.line.number ?? 0;
}

/** The first frame of a JavaScript stack that is in the project's own code. */
export function firstOwnFrame(block: Line[]): FileMention | undefined {
  return fileOf(findAll(block, FRAME).find(({ groups }) => !groups.path?.includes("node_modules")));
}

/** Runners name a failure as it happens and again with its details. This keeps the fullest of each. */
export function mergeFailures(failures: TestFailure[]): TestFailure[] {
  const byName = new Map<string, TestFailure>();
  for (const failure of failures) {
    if (!byName.get(failure.name)?.reason) byName.set(failure.name, failure);
  }
  return [...byName.values()];
}

export function findingOfRun({ tool, failures }: TestRun): Finding | undefined {
  const [first] = failures;
  if (!first) return undefined;
  // A runner that compiles TypeScript reports a type error as a failed file.
  const onlyTypeErrors = failures.every(({ reason }) => /\berror TS\d+:/.test(reason ?? ""));
  return {
    tool,
    category: onlyTypeErrors ? "build_error" : "test_failure",
    confidence: SURE,
    cause: first.reason ? `${first.name}: ${first.reason}` : first.name,
    problems: failures.map(({ name, reason = "" }) => ({
      subject: name,
      reason: reason.replace(ERROR_CLASS, ""),
    })),
    evidence: failures.map(({ line }) => line),
    files: failures.flatMap(({ file }) => file ?? []),
    failedTests: failures.map(({ name }) => name),
  };
}
