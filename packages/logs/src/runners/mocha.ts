import type { Line } from "../input/lines.ts";
import { blocksOf, findAll, findFirst, type Hit } from "../search.ts";
import {
  firstOwnFrame,
  lastLineOf,
  mergeFailures,
  namesOf,
  type TestFailure,
  type TestRun,
  totalsInWords,
} from "./test-run.ts";

const SUMMARY = /^ {2}\d+ (?:passing \(\w+\)|pending|failing)$/;
const PASSED = /^ +[✓✔] (?<name>.+?)(?: \(\d+ms\))?$/;
const SKIPPED = /^ {2,}- (?<name>.+)$/;
const FAILED = /^ {2}\d+\) (?<name>.+)$/;

export function readMocha(output: Line[]): TestRun | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const details = output.slice(findFirst(output, /^ {2}\d+ failing$/)?.index ?? output.length);
  const failures = blocksOf(details, findAll(details, FAILED), 40).map(({ hit, block }) =>
    readFailure(hit, block),
  );
  return {
    tool: "mocha",
    passed: namesOf(findAll(output, PASSED)),
    skipped: namesOf(findAll(output, SKIPPED)),
    failures: mergeFailures(failures),
    totals: totalsInWords(summaries),
    lastLine: lastLineOf(summaries),
  };
}

/** The name runs over one line for each suite, and ends in a colon. */
function readFailure(hit: Hit, block: Line[]): TestFailure {
  const texts = [hit.groups.name ?? "", ...block.map(({ body }) => body.trim())];
  const nameLength = Math.max(texts.findIndex((text) => text.endsWith(":")) + 1, 1);
  const name = texts.slice(0, nameLength).join(" > ").replace(/:$/, "");
  return { name, line: hit.line, reason: texts[nameLength], file: firstOwnFrame(block) };
}
