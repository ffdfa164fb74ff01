import { type Finding, fromComplaints, type Kind, locatedBelow, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll, findFirst } from "../search.ts";

const STALE = /^error: (?:the lock file .* needs to be updated|cannot (?:update|create) the lock file )/;
const CONFLICT = /^error: failed to select a version for (?<subject>.+)/;
const UNFORMATTED = /^Diff in (?<path>.+\.rs)(?::| at line )(?<row>\d+):$/;
const ERROR = /^error(?:\[E\d+\])?: (?<reason>.*)$/;
const SUMMARY = /^error: could not compile /;

export function readCargo(output: Line[]): Finding | undefined {
  const errors = locatedBelow(output, ERROR);
  const isLint = findFirst(output, /rust-clippy/) && !findFirst(output, /^error\[E\d+\]/);
  const kind: Kind = isLint
    ? { tool: "clippy", category: "lint_error", symptom: "lint" }
    : { tool: "cargo", category: "build_error" };
  const summaries = findAll(output, SUMMARY);
  return (
    stated({ tool: "cargo", category: "dependency_conflict", symptom: "stale-lockfile" }, output, STALE) ??
    stated(
      { tool: "cargo", category: "dependency_conflict", symptom: "version-conflict" },
      output,
      CONFLICT,
    ) ??
    fromComplaints(kind, summaries.length > 0 ? errors : [], summaries) ??
    fromComplaints(
      { tool: "rustfmt", category: "format_error", symptom: "unformatted" },
      findAll(output, UNFORMATTED),
    )
  );
}
