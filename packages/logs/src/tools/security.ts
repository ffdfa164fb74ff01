import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const FINDINGS =
  /^# npm audit report$|^\d+ vulnerabilities found$|^Found [1-9]\d* known vulnerabilit|^error: \d+ vulnerabilit\w+ found|^Vulnerability #\d+: (?<subject>\S+)|\bleaks found: [1-9]|^Total: [1-9]\d* \((?:UNKNOWN|LOW|MEDIUM|HIGH|CRITICAL): /;

export function readSecurity(output: Line[]): Finding | undefined {
  return stated({ category: "security" }, output, FINDINGS);
}
