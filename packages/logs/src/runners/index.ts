import type { Line } from "../input/lines.ts";
import { readBunTest } from "./bun-test.ts";
import { readCargoTest } from "./cargo-test.ts";
import { readGoTest } from "./go-test.ts";
import { readGradleTest } from "./gradle-test.ts";
import { readJest } from "./jest.ts";
import { readMocha } from "./mocha.ts";
import { readNextest } from "./nextest.ts";
import { readNodeTest } from "./node-test.ts";
import { readPytest } from "./pytest.ts";
import { readSurefire } from "./surefire.ts";
import { readTap } from "./tap.ts";
import type { Runner, TestRun } from "./test-run.ts";
import { readUnittest } from "./unittest.ts";
import { readVitest } from "./vitest.ts";

const RUNNERS: Runner[] = [
  readNodeTest,
  readTap,
  readVitest,
  readJest,
  readMocha,
  readBunTest,
  readPytest,
  readCargoTest,
  readNextest,
  readGoTest,
  readSurefire,
  readGradleTest,
  readUnittest,
];

export function readTestRuns(output: Line[]): TestRun[] {
  return RUNNERS.flatMap((read) => read(output) ?? []);
}
