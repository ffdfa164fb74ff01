import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const STALE =
  /^\W{0,3}(?:Error: )?ERR_PNPM_(?:OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH|LOCKFILE_MISSING_DEPENDENCY)/;
const PEERS = /^\W{0,3}(?:Error: )?ERR_PNPM_PEER_DEP_ISSUES/;
const DETAILS =
  /(?:^ *\* \d+ dependenc\w+ w\w+ (?:added|removed): |^ +- (?=\S+ \(lockfile: )|✕ (?:unmet|missing) peer )(?<reason>@?[^@\s]+)/;

export function readPnpm(output: Line[]): Finding | undefined {
  return (
    stated(
      { tool: "pnpm", category: "dependency_conflict", symptom: "stale-lockfile" },
      output,
      STALE,
      DETAILS,
    ) ??
    stated(
      { tool: "pnpm", category: "dependency_conflict", symptom: "version-conflict" },
      output,
      PEERS,
      DETAILS,
    )
  );
}
