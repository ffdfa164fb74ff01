import { type Finding, fromComplaints } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll, findFirst } from "../search.ts";

const FAILED = /^Execution failed for task '[^']*compile/;
const ERROR = /^(?<path>\S+\.java):(?<row>\d+): error: (?<reason>.*)$/;

export function readGradle(output: Line[]): Finding | undefined {
  if (!findFirst(output, FAILED)) return undefined;
  return fromComplaints(
    { tool: "gradle", category: "build_error" },
    findAll(output, ERROR),
    findAll(output, FAILED),
  );
}
