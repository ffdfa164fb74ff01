import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const FAILED =
  /^(?:buildx failed with: )?(?:ERROR|error): failed to (?:build: failed to )?solve: (?<subject>.*)/;

export function readDocker(output: Line[]): Finding | undefined {
  return stated({ tool: "docker", category: "build_error" }, output, FAILED);
}
