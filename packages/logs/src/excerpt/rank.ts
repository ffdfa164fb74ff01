import type { Line } from "../input/lines.ts";
import type { Step } from "../input/steps.ts";

export interface RankedLine {
  line: Line;
  worth: number;
}

export function rankLines(steps: Step[], evidence: Line[]): RankedLine[] {
  const cited = new Set(evidence);
  return steps.flatMap(({ lines, outcome }) =>
    lines.map((line, index) => {
      const nearEnd = outcome === "passed" || outcome === "cleanup" ? 0 : 1 / (lines.length - index);
      return { line, worth: line.alarm + nearEnd + (cited.has(line) ? 1 : 0) };
    }),
  );
}
