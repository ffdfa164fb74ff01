import { type Finding, fromComplaints } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

const ERROR = /^\[ERROR\] (?<path>\S+\.(?:java|kt)):\[(?<row>\d+),\d+\] (?<reason>.*)$/;

export function readMaven(output: Line[]): Finding | undefined {
  return fromComplaints({ tool: "maven", category: "build_error" }, findAll(output, ERROR));
}
