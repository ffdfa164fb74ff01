import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

/** The summaries of npm, pnpm, yarn, pip-audit, cargo audit, govulncheck, Gitleaks and Trivy. */
const FINDINGS =
  /^# npm audit report$|^[1-9]\d* vulnerabilities found\b|^Found [1-9]\d* known vulnerabilit|^error: \d+ vulnerabilit\w+ found|^Vulnerability #\d+: |\bleaks found: [1-9]|^Total: [1-9]\d* \((?:UNKNOWN|LOW|MEDIUM|HIGH|CRITICAL): /;
const ADVISORY = /\b(?<reason>GHSA(?:-\w{4}){3}|(?:CVE|GO|PYSEC|RUSTSEC)-\d{4}-\d+)\b/;

export function readSecurity(output: Line[]): Finding | undefined {
  return stated({ category: "security" }, output, FINDINGS, ADVISORY);
}
