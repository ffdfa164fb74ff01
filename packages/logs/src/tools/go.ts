import { type Finding, fromComplaints, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll, findFirst, type Hit } from "../search.ts";
import { isAftermath } from "../signals.ts";

const UNTIDY =
  /^go: updates to go\.(?:mod|sum) needed|^(?:go: |\S+\.go:\d+:\d+: )(?:\S+ )?(?:missing go\.sum entry|no required module provides package (?<subject>\S+);)/;
const UNFORMATTED = /^diff (?:-u )?\S+\.go\.orig (?<path>\S+\.go)$/;
const LISTED = /^\s*(?<path>[\w./\\-]+\.go)$/;
const ABOUT_FORMAT = /\bgo ?fmt\b|\bformatt(?:ed|ing)\b/i;
const PACKAGE = /^# \S+(?: \[\S+\])?$/;
const ERROR = /^(?:vet: )?(?<path>[^\s:]+\.go):(?<row>\d+):\d+: (?<reason>.*)$/;

export function readGo(output: Line[]): Finding | undefined {
  const errors = findFirst(output, PACKAGE) ? findAll(output, ERROR) : [];
  return (
    stated({ tool: "go", category: "dependency_conflict", symptom: "stale-lockfile" }, output, UNTIDY) ??
    fromComplaints({ tool: "go", category: "build_error" }, errors) ??
    fromComplaints({ tool: "gofmt", category: "format_error", symptom: "unformatted" }, [
      ...findAll(output, UNFORMATTED),
      ...listedByGofmt(output),
    ])
  );
}

/** `gofmt -l` prints bare paths. They count when the step printed nothing else, or spoke of formatting next to them. */
function listedByGofmt(output: Line[]): Hit[] {
  const own = output.filter((line) => !isAftermath(line));
  const listed = findAll(own, LISTED);
  const neighbours = listed.flatMap(({ index }) => [own[index - 1], own[index + 1]]);
  const isAnnounced = neighbours.some((line) => line && ABOUT_FORMAT.test(line.body));
  return isAnnounced || listed.length === own.length ? listed : [];
}
