import { type Finding, fromComplaints } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

const FAILED = /^Execution failed for task '[^']*compile/;
const JAVA_ERROR = /^\s*(?<path>\S+\.java):(?<row>\d+): error: (?<reason>.*)$/;
const KOTLIN_ERROR = /^e: (?<path>\S+\.kts?):(?<row>\d+):\d+ (?<reason>.*)$/;
const SUMMARY = /^> (?:Compilation (?:failed|error)|A failure occurred while)|^\s*\d+ errors?$/;

export function readGradle(output: Line[]): Finding | undefined {
  const failed = findAll(output, FAILED);
  if (failed.length === 0) return undefined;
  return fromComplaints(
    { tool: "gradle", category: "build_error" },
    [...findAll(output, JAVA_ERROR), ...findAll(output, KOTLIN_ERROR)],
    [...failed, ...findAll(output, SUMMARY)],
  );
}
