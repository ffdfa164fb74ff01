import type { Line } from "../input/lines.ts";
import { blocksOf, findAll } from "../search.ts";
import { readPanic } from "./rust-panic.ts";
import { lastLineOf, mergeFailures, namesOf, type TestRun, totalsInWords } from "./test-run.ts";

const START = /^ +Starting \d+ tests? across \d+ binar/;
const SUMMARY = /^ +Summary \[ *[\d.]+s\] [\d/]+ tests? run: /;
const PASSED = result("PASS|LEAK");
const SKIPPED = result("SKIP");
const FAILED = result("FAIL|XFAIL|FAIL \\+ LEAK|LEAK-FAIL|TIMEOUT|TMT|ABORT|SIG[A-Z]+");

export function readNextest(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const passed = new Set(namesOf(findAll(output, PASSED)));
  const failedTries = blocksOf(output, findAll(output, FAILED), 60).map(({ hit, block }) => ({
    name: hit.groups.name ?? "",
    line: hit.line,
    ...readPanic(block),
  }));
  // A test may pass when it is tried again.
  const failures = failedTries.filter(({ name, line }) => !(passed.has(name) && /^ *TRY /.test(line.body)));
  return {
    tool: "nextest",
    passed: [...passed],
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    totals: totalsInWords(summaries),
    lastLine: lastLineOf(summaries),
  };
}

/** nextest shows what a failed test's binary printed, which reads like a run of `cargo test`. */
export function outsideNextest(output: Line[]): Line[] {
  let isInside = false;
  return output.filter(({ body }) => {
    isInside = isInside ? !SUMMARY.test(body) : START.test(body);
    return !isInside;
  });
}

/** A test's status, time, place in the run, and name. */
function result(statuses: string): RegExp {
  return new RegExp(`^ *(?:TRY \\d+ )?(?:${statuses}) \\[[ \\d.s]+\\] (?:\\([ \\d/─]+\\) )?(?<name>\\S.*)$`);
}
