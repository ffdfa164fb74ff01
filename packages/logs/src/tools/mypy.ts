import { type Finding, fromComplaints } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

const ERROR = /^(?<path>[^:]+\.pyi?):(?<row>\d+)(?::\d+)?: error: (?<reason>.*)$/;
const SUMMARY = /^Found \d+ errors? in \d+ files? \(/;

export function readMypy(output: Line[]): Finding | undefined {
  return fromComplaints(
    { tool: "mypy", category: "build_error" },
    findAll(output, ERROR),
    findAll(output, SUMMARY),
  );
}
