import { toLines } from "./input/lines.ts";
import { unwrap } from "./input/unwrap.ts";
import { readTestRuns } from "./runners/index.ts";
import { addTotals } from "./runners/test-run.ts";
import type { TestCensus } from "./types.ts";

/** Which tests a command's output shows to have passed, failed or been skipped. */
export function takeCensus(output: string): TestCensus {
  const runs = readTestRuns(unwrap(toLines([{ firstLine: 1, text: output }]))).filter(
    (run) => !run.silentWhenGreen,
  );
  const failures = runs.flatMap((run) => run.failures).filter((failure) => !failure.isNoTest);
  return {
    passed: [...new Set(runs.flatMap((run) => run.passed))],
    failed: [...new Set(failures.map(({ name }) => name))],
    skipped: [...new Set(runs.flatMap((run) => run.skipped))],
    totals: addTotals(runs.flatMap((run) => run.totals ?? [])),
  };
}
