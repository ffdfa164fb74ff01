import { type Finding, fromComplaints, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll, findFirst } from "../search.ts";

const UNTIDY =
  /^go: updates to go\.(?:mod|sum) needed|^(?:go: |\S+\.go:\d+:\d+: )(?:\S+ )?(?:missing go\.sum entry|no required module provides package (?<subject>\S+);)/;
const UNFORMATTED = /^diff (?:-u )?\S+\.go\.orig (?<path>\S+\.go)$/;
const PACKAGE = /^# \S+(?: \[\S+\])?$/;
const ERROR = /^(?:vet: )?(?<path>[^\s:]+\.go):(?<row>\d+):\d+: (?<reason>.*)$/;

export function readGo(output: Line[]): Finding | undefined {
  const errors = findFirst(output, PACKAGE) ? findAll(output, ERROR) : [];
  return (
    stated({ tool: "go", category: "dependency_conflict", symptom: "stale-lockfile" }, output, UNTIDY) ??
    fromComplaints({ tool: "go", category: "build_error" }, errors) ??
    fromComplaints(
      { tool: "gofmt", category: "format_error", symptom: "unformatted" },
      findAll(output, UNFORMATTED),
    )
  );
}
