import { type Finding, fromComplaints } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

/** Plain, pretty, and with no file. */
const ERROR =
  /^\s*(?:(?<path>[^\s:][^:]*?|[A-Z]:[^:]+?)(?:\(|:)(?<row>\d+)[,:]\d+(?:\):| -) )?error (?<reason>TS\d+: .*)$/;
const SUMMARY = /^Found \d+ errors?(?: in |\.$)/;

export function readTsc(output: Line[]): Finding | undefined {
  const errors = findAll(output, ERROR);
  if (errors.length === 0) return undefined;
  const finding = fromComplaints({ tool: "tsc", category: "build_error" }, errors, findAll(output, SUMMARY));
  // The wording changes between versions. The code and the first name that it quotes do not.
  for (const problem of finding?.problems ?? []) {
    problem.reason = `${problem.reason.split(":")[0]} ${/'[^']*'/.exec(problem.reason)?.[0] ?? ""}`;
  }
  return finding;
}
