import type { Line } from "../input/lines.ts";
import type { Step } from "../input/steps.ts";
import { isAftermath } from "../signals.ts";

export interface RankedLine {
  line: Line;
  worth: number;
}

const STEP_WEIGHT = { failed: 1, unknown: 0.35, passed: 0.35, cleanup: 0.05 };
/** For a log that blames no step, where any of them may hold the cause. */
const STEP_WEIGHT_WITHOUT_VERDICT = { ...STEP_WEIGHT, unknown: 1, passed: 0.7 };
const ROLE_WEIGHT = { output: 1, command: 1, verdict: 1, script: 0.2, chatter: 0.1 };
const SUBSTANCE = { routine: 0.1, calm: 0.2, aftermath: 0.3 };

/** What a line keeps of its neighbour's heat. An indented line goes on with a block, and a calm one ends it. */
const FADE = { indented: 0.99, down: 0.93, up: 0.93, calm: 0.6 };
const END_PULL = 0.7;
/** The pull of a step's end halves over this many lines of substance. */
const END_REACH = 50;
const OWN_ALARM = 0.2;
const REPEAT_DAMPING = 0.4;
const CITED = 1.2;
/** Past this many, a finding's lines are more of the same, and leave room for the first ones' details. */
const MAX_CITED = 30;

/** A line is worth more near an alarm and near the end of a step that failed, and less if it is noise. */
export function rankLines(steps: Step[], evidence: Line[]): RankedLine[] {
  const cited = new Set(evidence.slice(0, MAX_CITED));
  const weights = steps.some(({ outcome }) => outcome === "failed")
    ? STEP_WEIGHT
    : STEP_WEIGHT_WITHOUT_VERDICT;
  return steps.flatMap(({ lines, outcome }) => {
    const isSuspect = weights[outcome] === 1;
    const substance = lines.map((line) => (cited.has(line) || isFrame(line) ? 1 : substanceOf(line)));
    const heat = spread(lines, heatOf(lines, substance, cited));
    const pull = isSuspect ? pullOfEnd(substance) : [];
    return lines.map((line, index) => {
      const isLandmark = line === evidence[0] || (isSuspect && isFrame(line));
      const interest =
        (heat[index] ?? 0) + (pull[index] ?? 0) + OWN_ALARM * line.alarm + (isLandmark ? CITED : 0);
      const weight = weights[outcome] * ROLE_WEIGHT[line.role] * Math.sqrt(substance[index] ?? 1);
      return { line, worth: weight * interest };
    });
  });
}

function isFrame({ role }: Line): boolean {
  return role === "command" || role === "verdict";
}

/** How much a line can tell, from 0 to 1. */
function substanceOf(line: Line): number {
  if (line.routine) return SUBSTANCE.routine;
  if (line.calm) return SUBSTANCE.calm;
  return isAftermath(line) ? SUBSTANCE.aftermath : 1;
}

/** Noise hardly counts as distance, so the pull reaches past a list of passed tests to what stands before it. */
function pullOfEnd(substance: number[]): number[] {
  let distance = 0;
  const fromEnd = substance.toReversed().map((amount) => {
    distance += amount ** 2;
    return (END_PULL * END_REACH) / (END_REACH + distance);
  });
  return fromEnd.reverse();
}

/** An alarm that a step raises again and again says less each time. */
function heatOf(lines: Line[], substance: number[], cited: Set<Line>): number[] {
  const sightings = new Map<number, number>();
  return lines.map((line, index) => {
    const count = (sightings.get(line.shape) ?? 0) + 1;
    sightings.set(line.shape, count);
    return cited.has(line) ? CITED : ((substance[index] ?? 1) * line.alarm) / count ** REPEAT_DAMPING;
  });
}

/** Lets each line's heat reach its neighbours, so that a failure's block is kept whole. */
function spread(lines: Line[], heat: number[]): number[] {
  const down = fade(heat, lines.map(fadeDownTo));
  const upRates = lines.map(({ calm }) => (calm ? FADE.calm : FADE.up));
  const up = fade(heat.toReversed(), upRates.reverse()).reverse();
  return down.map((value, index) => Math.max(value, up[index] ?? 0));
}

function fadeDownTo({ calm, body }: Line): number {
  if (calm) return FADE.calm;
  return /^\s/.test(body) ? FADE.indented : FADE.down;
}

function fade(heat: number[], rates: number[]): number[] {
  let carried = 0;
  return heat.map((value, index) => {
    carried = Math.max(value, carried * (rates[index] ?? 0));
    return carried;
  });
}
