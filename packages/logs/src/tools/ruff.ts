import { type Finding, fromComplaints, locatedBelow } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

const UNFORMATTED = /^Would reformat: (?<path>.+)$/;
const UNFORMATTED_FULL = /^unformatted: File would be reformatted/;
const CONCISE = /^(?<path>[^:]+\.pyi?):(?<row>\d+):\d+: (?<reason>[A-Z]+\d{3,4} .*)$/;
const FULL = /^(?<reason>(?:[A-Z]+\d{3,4}|[a-z]+(?:-[a-z]+)+:) .*)$/;
const SUMMARY = /^Found \d+ errors?(?:\.$| \(\d+ fixed)/;

export function readRuff(output: Line[]): Finding | undefined {
  const unformatted = [...findAll(output, UNFORMATTED), ...locatedBelow(output, UNFORMATTED_FULL)];
  if (unformatted.length > 0)
    return fromComplaints({ tool: "ruff", category: "format_error", symptom: "unformatted" }, unformatted);
  const summaries = findAll(output, SUMMARY);
  // flake8 prints the same lines, but no such summary.
  if (summaries.length === 0) return undefined;
  return fromComplaints(
    { tool: "ruff", category: "lint_error", symptom: "lint" },
    [...findAll(output, CONCISE), ...locatedBelow(output, FULL)],
    summaries,
  );
}
