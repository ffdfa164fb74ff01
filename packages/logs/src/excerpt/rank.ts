import type { Line } from "../input/lines.ts";
import type { Step } from "../input/steps.ts";

export interface RankedLine {
  line: Line;
  worth: number;
}

const STEP_WEIGHT = { failed: 1, unknown: 0.8, passed: 0.25, cleanup: 0.05 };
const ROLE_WEIGHT = { output: 1, command: 1, verdict: 1, script: 0.2, chatter: 0.1 };
/** Details follow an error more often than they lead up to it. */
const FADE_DOWN = 0.95;
const FADE_UP = 0.85;
/** The pull of a step's end halves over this many lines. */
const END_REACH = 40;
const CITED = 1.5;
/** Past this many, a finding's lines are more of the same, and leave room for the first ones' details. */
const MAX_CITED = 30;
const ROUTINE_WEIGHT = 0.1;

/** A line is worth more near an alarm and near the end of a step that failed. */
export function rankLines(steps: Step[], evidence: Line[]): RankedLine[] {
  const cited = new Set(evidence.slice(0, MAX_CITED));
  return steps.flatMap(({ lines, outcome }) => {
    const heat = spread(heatOf(lines, cited));
    const mayHaveFailed = outcome === "failed" || outcome === "unknown";
    return lines.map((line, index) => {
      const nearEnd = mayHaveFailed ? END_REACH / (END_REACH + lines.length - index) : 0;
      const frames = mayHaveFailed && (line.role === "command" || line.role === "verdict") ? 1 : 0;
      const isNoise = line.routine && !cited.has(line) && !frames;
      const weight = STEP_WEIGHT[outcome] * ROLE_WEIGHT[line.role] * (isNoise ? ROUTINE_WEIGHT : 1);
      const own = line.alarm / 4 + (line === evidence[0] ? CITED : 0);
      return { line, worth: weight * ((heat[index] ?? 0) + own + nearEnd + frames) };
    });
  });
}

/** An alarm that a step raises again and again says less each time. */
function heatOf(lines: Line[], cited: Set<Line>): number[] {
  const sightings = new Map<number, number>();
  return lines.map((line) => {
    const count = (sightings.get(line.shape) ?? 0) + 1;
    sightings.set(line.shape, count);
    if (cited.has(line)) return CITED;
    return line.routine ? 0 : line.alarm / Math.sqrt(count);
  });
}

/** Lets each line's heat reach its neighbours, so that a failure's block is kept whole. */
function spread(heat: number[]): number[] {
  const down = fade(heat, FADE_DOWN);
  const up = fade(heat.toReversed(), FADE_UP).reverse();
  return down.map((value, index) => Math.max(value, up[index] ?? 0));
}

function fade(heat: number[], rate: number): number[] {
  let carried = 0;
  return heat.map((value) => {
    carried = Math.max(value, carried * rate);
    return carried;
  });
}
