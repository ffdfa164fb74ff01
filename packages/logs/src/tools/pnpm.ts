import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const STALE =
  /^\W{0,3}(?:Error: )?ERR_PNPM_(?:OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH|LOCKFILE_MISSING_DEPENDENCY)/;
const PEERS = /^\W{0,3}(?:Error: )?ERR_PNPM_PEER_DEP_ISSUES/;

export function readPnpm(output: Line[]): Finding | undefined {
  return (
    stated({ tool: "pnpm", category: "dependency_conflict", symptom: "stale-lockfile" }, output, STALE) ??
    stated({ tool: "pnpm", category: "dependency_conflict", symptom: "version-conflict" }, output, PEERS)
  );
}
