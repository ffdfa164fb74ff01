import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const STALE =
  /^error Your lockfile needs to be updated|^➤ YN0028: (?:│ )?The lockfile would have been modified/;
const ADDED = /^➤ YN0028: (?:│ )?[+-]"(?<reason>@?[^@\s]+)@/;

export function readYarn(output: Line[]): Finding | undefined {
  return stated(
    { tool: "yarn", category: "dependency_conflict", symptom: "stale-lockfile" },
    output,
    STALE,
    ADDED,
  );
}
