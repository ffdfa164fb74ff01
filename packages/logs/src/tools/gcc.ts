import { type Finding, fromComplaints } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

const ERROR =
  /^(?<path>[^\s:]+\.(?:c|cc|cpp|cxx|h|hpp)):(?<row>\d+)(?::\d+)?: (?:fatal )?error: (?<reason>.*)$/;
const UNLINKED =
  /^(?:\S*ld: )?(?<path>[^\s:]+):\S+ (?<reason>(?:undefined reference to|multiple definition of) \S+)/;
const SUMMARY = /^collect2: error: |^\d+ errors? generated\.$|^cc1\w*: \w+ warnings being treated as errors/;

export function readGcc(output: Line[]): Finding | undefined {
  const complaints = [...findAll(output, ERROR), ...findAll(output, UNLINKED)];
  return fromComplaints({ tool: "gcc", category: "build_error" }, complaints, findAll(output, SUMMARY));
}
