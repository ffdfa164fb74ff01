import type { Line } from "../input/lines.ts";
import { blocksOf, fileOf, findAll, findFirst, type Hit } from "../search.ts";
import { Outline } from "./outline.ts";
import {
  addTotals,
  firstOwnFrame,
  lastLineOf,
  type TestFailure,
  type TestRun,
  type Totals,
} from "./test-run.ts";

const COUNT = /^ℹ (?<word>pass|fail|cancelled|skipped|todo) (?<amount>\d+)$/;
const RESULT = /^(?<indent> *)(?<mark>[▶✔✖﹣⚠]) (?<title>.+?)(?: \([\d.]+ms\)(?<note> # .*)?)?$/;
const RECAP = /^✖ failing tests:$/;
const RECAP_ENTRY = /^test at (?<path>.+):(?<row>\d+):\d+$/;

/** node:test's `spec` reporter. Its other usual one is TAP. */
export function readNodeTest(output: Line[]): TestRun | undefined {
  const counts = findAll(output, COUNT);
  if (counts.length === 0 && !findFirst(output, RECAP)) return undefined;
  const totals = totalsOfCounts(counts);
  const run: TestRun = {
    tool: "node:test",
    passed: [],
    skipped: [],
    failures: [],
    totals,
    lastLine: lastLineOf(counts),
  };
  const outline = new Outline();
  const recap = readRecap(output);
  const recapLines = new Set(recap.map(({ line }) => line));

  for (const { line, groups } of findAll(output, RESULT)) {
    const { indent = "", mark, title = "", note } = groups;
    if (recapLines.has(line) || RECAP.test(line.body)) continue;
    const closesSuite = outline.isOpen(indent.length, title);
    const name = outline.nameOf(indent.length, title);
    if (mark === "▶" && !closesSuite) outline.open(indent.length, title);
    else if (closesSuite) continue;
    else if (note || mark === "﹣") run.skipped.push(name);
    else if (mark === "✔") run.passed.push(name);
    else run.failures.push({ name, line });
  }
  run.failures = totals?.failed === 0 && run.failures.length > 0 ? [] : withDetails(run.failures, recap);
  return run;
}

/** Adds up the counts that node:test and TAP producers print one to a line. */
export function totalsOfCounts(counts: Hit[]): Totals | undefined {
  return addTotals(
    counts.map(({ groups: { word = "", amount } }) => ({
      passed: word === "pass" ? Number(amount) : 0,
      failed: ["fail", "cancelled"].includes(word) ? Number(amount) : 0,
      skipped: ["skip", "skipped", "todo"].includes(word) ? Number(amount) : 0,
    })),
  );
}

/** The list at the end has each failure's error, but names it without its suites. */
function readRecap(output: Line[]): TestFailure[] {
  return blocksOf(output, findAll(output, RECAP_ENTRY), 40).flatMap(({ hit, block }) => {
    const [line, error] = block;
    const { title, note } = (line && RESULT.exec(line.body)?.groups) ?? {};
    if (!line || !title) return [];
    const reason = error?.body.trim().replace(/^'(.*)'$/, "$1");
    return [{ name: note ? "" : title, line, reason, file: firstOwnFrame(block) ?? fileOf(hit) }];
  });
}

function withDetails(failures: TestFailure[], recap: TestFailure[]): TestFailure[] {
  const byTitle = Map.groupBy(failures, ({ line }) => RESULT.exec(line.body)?.groups?.title);
  const detailed = recap
    .filter(({ name }) => name !== "")
    .map((entry) => {
      const name = byTitle.get(entry.name)?.shift()?.name;
      return name ? { ...entry, name } : { ...entry, isNoTest: true };
    });
  return [...detailed, ...[...byTitle.values()].flat()];
}
