import { type Finding, fromComplaints, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

const ERROR = /^\[ERROR\] (?<path>\S+\.(?:java|kt)):\[(?<row>\d+),\d+\] (?<reason>.*)$/;
const SUMMARY = /^\[ERROR\] (?:Failed to execute goal .*Compilation failure|\s+(?:symbol|location|reason):)/;
const UNRESOLVED =
  /^\[ERROR\] (?:Failed to execute goal on project \S+ Could not resolve dependencies|Plugin (?=\S+ or one of its dep))(?<subject>.*)/;
const GOAL = /^\[ERROR\] Failed to execute goal (?<subject>.*)/;

export function readMaven(output: Line[]): Finding | undefined {
  return fromComplaints(
    { tool: "maven", category: "build_error" },
    findAll(output, ERROR),
    findAll(output, SUMMARY),
  );
}

export function readMavenGoal(output: Line[]): Finding | undefined {
  return (
    stated({ tool: "maven", category: "dependency_conflict" }, output, UNRESOLVED) ??
    stated({ tool: "maven", category: "unknown" }, output, GOAL)
  );
}
