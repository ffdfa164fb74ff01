import { type Finding, fromComplaints, type Kind, withCause } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAfter, findAll } from "../search.ts";

const DIAGNOSTIC =
  /^(?<path>[^\s:]+)(?::(?<row>\d+):\d+)? (?<reason>format|parse|organizeImports|(?:lint|assist)\/\S+)(?: +FIXABLE)? +━/;
const SUMMARY = /^ +× Some (?:errors|warnings) were emitted/;

export function readBiome(output: Line[]): Finding | undefined {
  const summaries = findAll(output, SUMMARY);
  if (summaries.length === 0) return undefined;
  // A diagnostic marked "i" is advice, and fails nothing.
  const complaints = findAll(output, DIAGNOSTIC).filter(
    ({ index }) => !findAfter(output, index, /^ +[iℹ] /, 1),
  );
  const reasons = complaints.map(({ groups }) => groups.reason);
  if (reasons.includes("parse"))
    return fromComplaints({ tool: "biome", category: "build_error" }, complaints, summaries);
  const kind: Kind = reasons.every((reason) => reason === "format")
    ? { tool: "biome", category: "format_error", symptom: "unformatted" }
    : { tool: "biome", category: "lint_error", symptom: "lint" };
  const cause = complaints[0]?.line.body.replace(/(?:FIXABLE +)?━.*/, "").trimEnd();
  return withCause(fromComplaints(kind, complaints, summaries), cause);
}
