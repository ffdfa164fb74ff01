import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const WRONG_VERSION =
  /^npm (?:error|ERR!) (?:code EBADENGINE|notsup Required: +(?<subject>\{"node".*))|^error \S+ The engine "node" is incompatible|^\W{0,3}(?:Error: )?ERR_PNPM_UNSUPPORTED_ENGINE/;

export function readNode(output: Line[]): Finding | undefined {
  return stated(
    { tool: "node", category: "dependency_conflict", symptom: "wrong-node-version" },
    output,
    WRONG_VERSION,
  );
}
