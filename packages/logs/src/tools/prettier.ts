import { type Finding, fromComplaints, withCause } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

const SUMMARY = /^\[warn\] Code style issues (?:were )?found in /;
/** Prettier's other warnings are sentences, about its options. */
const UNFORMATTED =
  /^\[warn\] (?!Code style issues |Ignored unknown option|.* is deprecated)(?<path>.*[^.])$/;
const UNPARSABLE = /^\[error\] (?<path>[^:]+): (?<reason>SyntaxError: .*) \((?<row>\d+):\d+\)$/;

export function readPrettier(output: Line[]): Finding | undefined {
  const unparsable = findAll(output, UNPARSABLE);
  if (unparsable.length > 0) return fromComplaints({ tool: "prettier", category: "build_error" }, unparsable);

  const summaries = findAll(output, SUMMARY);
  const end = summaries.at(-1)?.index ?? 0;
  const files = findAll(output.slice(0, end), UNFORMATTED);
  const finding = fromComplaints(
    { tool: "prettier", category: "format_error", symptom: "unformatted" },
    files,
    summaries,
  );
  return withCause(finding, summaries[0]?.line.body.replace("[warn] ", ""));
}
