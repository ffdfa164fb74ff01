import { afterAll, beforeAll, expect, test } from "vitest";
import { RUNNER_CASES, verdictsOf } from "./runner-cases.ts";
import { openBench, planOf, WORKFLOW, workflowOf } from "./support.ts";

let bench;
beforeAll(async () => {
  bench = await openBench();
});
afterAll(() => bench[Symbol.asyncDispose]());

test.each(RUNNER_CASES)("$name", async ({ steps, job, top, files, jobName = "ci", verdicts }) => {
  const plan = await planOf({ ...files, [WORKFLOW]: workflowOf(steps, job, top) }, { jobName });
  const { replay } = await bench.open(plan, files);
  expect(verdictsOf(plan, await replay.run())).toBe(verdicts);
});
