import { type Finding, LIKELY, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const FAILED = /^ERROR: failed to (?:build: failed to )?solve: (?<subject>.*)/;

export function readDocker(output: Line[]): Finding | undefined {
  const finding = stated({ tool: "docker", category: "build_error" }, output, FAILED);
  // This says which instruction failed, and seldom why.
  return finding && { ...finding, confidence: LIKELY };
}
