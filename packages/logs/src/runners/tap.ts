import type { Line } from "../input/lines.ts";
import { blocksOf, fileOf, findAll, findFirst } from "../search.ts";
import { totalsOfCounts } from "./node-test.ts";
import { Outline } from "./outline.ts";
import { lastLineOf, type TestRun } from "./test-run.ts";

const HEADER = /^(?:TAP version \d+|1\.\.\d+)$/;
const POINT =
  /^(?<indent> *)(?:# Subtest: (?<opens>.+)|(?<status>ok|not ok) \d+(?: -)? ?(?<title>.*?)(?: # (?:(?<directive>skip|todo)|time=).*)?)$/i;
const COUNT = /^# (?<word>pass|fail|cancelled|skip|skipped|todo) +(?<amount>\d+)$/;
const ERROR = /^ +(?:error|message): (?:[|>]-?|['"]?(?<text>.*?)['"]?)$/;
const LOCATION = /^ +location: '(?<path>.+):(?<row>\d+):\d+'$/;
const SUITE = /^ +type: 'suite'$/;
const BLAMES_CHILDREN = /^ +failureType: 'subtestsFailed'$/;

export function readTap(output: Line[]): TestRun | undefined {
  const header = findFirst(output, HEADER);
  if (!header) return undefined;
  const counts = findAll(output, COUNT);
  const run: TestRun = {
    tool: findFirst(output, /^# duration_ms /) ? "node:test" : "tap",
    passed: [],
    skipped: [],
    failures: [],
    totals: totalsOfCounts(counts),
    lastLine: lastLineOf(counts),
  };
  const outline = new Outline();
  let lastIndent = 0;
  for (const { hit, block } of blocksOf(output, findAll(output, POINT), 40)) {
    const { indent = "", opens, status, title = "", directive } = hit.groups;
    if (opens) {
      outline.open(indent.length, unescaped(opens));
      continue;
    }
    const isParent = indent.length < lastIndent || findFirst(block, SUITE) !== undefined;
    lastIndent = indent.length;
    const name = outline.nameOf(
      indent.length,
      unescaped(title) || hit.line.body.replace(/^ *(?:not )?ok/, "test"),
    );
    if (directive) run.skipped.push(name);
    else if (status === "ok" && !isParent) run.passed.push(name);
    else if (status !== "ok" && !findFirst(block, BLAMES_CHILDREN)) {
      run.failures.push({
        name,
        line: hit.line,
        isNoTest: isParent,
        reason: reasonIn(block),
        file: fileOf(findFirst(block, LOCATION)),
      });
    }
  }
  return run;
}

function reasonIn(block: Line[]): string | undefined {
  const error = findFirst(block, ERROR);
  return error && (error.groups.text ?? block[error.index + 1]?.body.trim());
}

function unescaped(title: string): string {
  return title.replace(/\\([#\\])/g, "$1");
}
