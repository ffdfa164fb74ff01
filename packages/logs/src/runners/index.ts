import type { Line } from "../input/lines.ts";
import { readNodeTest } from "./node-test.ts";
import { readTap } from "./tap.ts";
import type { Runner, TestRun } from "./test-run.ts";
import { readVitest } from "./vitest.ts";

const RUNNERS: Runner[] = [readVitest, readNodeTest, readTap];

export function readTestRuns(output: Line[]): TestRun[] {
  return RUNNERS.flatMap((read) => read(output) ?? []);
}
