import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const WRONG_VERSION =
  /^npm (?:error|ERR!) code EBADENGINE|^error \S+ The engine "node" is incompatible with this module\. Expected version "(?<reason>[^"]*)|^\W{0,3}(?:Error: )?ERR_PNPM_UNSUPPORTED_ENGINE/;
const REQUIRED =
  /^(?:npm (?:error|ERR!) notsup Required: .*"node":"|Expected version: | +× Unsupported engine .*wanted: \{"node":")(?<reason>[^"]+)/;

export function readNode(output: Line[]): Finding | undefined {
  return stated(
    { tool: "node", category: "dependency_conflict", symptom: "wrong-node-version" },
    output,
    WRONG_VERSION,
    REQUIRED,
  );
}
