import { type Finding, fromComplaints } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll } from "../search.ts";

const ERROR =
  /^(?<path>[^\s:]+\.(?:c|cc|cpp|cxx|h|hpp)):(?<row>\d+)(?::\d+)?: (?:fatal )?error: (?<reason>.*)$/;

export function readGcc(output: Line[]): Finding | undefined {
  return fromComplaints({ tool: "gcc", category: "build_error" }, findAll(output, ERROR));
}
