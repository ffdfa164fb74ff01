import { type Finding, fromComplaints } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

const UNFORMATTED = /^would reformat (?<path>.+)$/;
const SUMMARY = /^\d+ files? would be reformatted/;

export function readBlack(output: Line[]): Finding | undefined {
  return fromComplaints(
    { tool: "black", category: "format_error", symptom: "unformatted" },
    findAll(output, UNFORMATTED),
    findAll(output, SUMMARY),
  );
}
