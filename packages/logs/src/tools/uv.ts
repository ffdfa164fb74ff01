import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const STALE = /^(?:error: )?The lockfile at `uv\.lock` needs to be updated/;
const UNSOLVABLE =
  /^\s*(?:×|error:) No solution found when resolving|^\s*(?:╰─▶|[Cc]ause:|Caused by:) Because (?<subject>.+)/;

export function readUv(output: Line[]): Finding | undefined {
  return (
    stated({ tool: "uv", category: "dependency_conflict", symptom: "stale-lockfile" }, output, STALE) ??
    stated({ tool: "uv", category: "dependency_conflict", symptom: "version-conflict" }, output, UNSOLVABLE)
  );
}
