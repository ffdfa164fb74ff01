import { type Finding, LIKELY, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const IMPOSSIBLE =
  /^ERROR: (?:Cannot install (?<subject>.+) because these package versions|ResolutionImpossible)/;
const NO_VERSION = /^ERROR: No matching distribution found for (?<subject>.+)/;

export function readPip(output: Line[]): Finding | undefined {
  const missing = stated({ tool: "pip", category: "dependency_conflict" }, output, NO_VERSION);
  // pip also says that nothing matches when it could not reach its index.
  return (
    stated(
      { tool: "pip", category: "dependency_conflict", symptom: "version-conflict" },
      output,
      IMPOSSIBLE,
    ) ??
    (missing && { ...missing, confidence: LIKELY })
  );
}
