import { type Finding, type Kind, LIKELY, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const IMPOSSIBLE =
  /^ERROR: (?:Cannot install (?<subject>.+) because these package versions|ResolutionImpossible)/;
const NO_VERSION = /^ERROR: No matching distribution found for (?<subject>.+)/;
const GAVE_UP = /^\s*WARNING: Retrying \(Retry\(total=0,/;

export function readPip(output: Line[]): Finding | undefined {
  const kind = { tool: "pip", category: "dependency_conflict" } as const;
  return (
    stated({ ...kind, symptom: "version-conflict" }, output, IMPOSSIBLE) ?? readMissingVersion(kind, output)
  );
}

/** pip also says that nothing matches when its index did not answer, and does not always say so. */
function readMissingVersion(kind: Kind, output: Line[]): Finding | undefined {
  const missing = stated(kind, output, NO_VERSION);
  if (!missing) return undefined;
  const unreachable = stated(
    { ...kind, category: "infrastructure", symptom: "network" },
    output,
    GAVE_UP,
    NO_VERSION,
  );
  return unreachable ?? { ...missing, confidence: LIKELY };
}
