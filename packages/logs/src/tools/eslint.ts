import { type Finding, fromComplaints } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { blocksOf, findAll } from "../search.ts";

const SUMMARY = /^✖ \d+ problems? \([1-9]\d* errors?|^ESLint found too many warnings/;
const ADVICE = /^ +\d+ errors? and \d+ warnings? potentially fixable/;
/** Absolute, or in later versions relative. */
const FILE = /^(?<path>[^\s>$✖].*\.\w+)$/;
const MESSAGE = /^ +(?<row>\d+):\d+ +(?<level>error|warning) +(?<reason>\S.*)$/;

export function readEslint(output: Line[]): Finding | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  const warningsFail = summaries.some(({ line }) => line.body.startsWith("ESLint"));
  const complaints = blocksOf(output, findAll(output, FILE), output.length).flatMap(({ hit, block }) =>
    findAll(block, MESSAGE)
      .filter(({ groups }) => warningsFail || groups.level === "error")
      .map((message) => ({ ...message, groups: { ...message.groups, ...hit.groups } })),
  );
  return fromComplaints({ tool: "eslint", category: "lint_error", symptom: "lint" }, complaints, [
    ...summaries,
    ...findAll(output, ADVICE),
  ]);
}
