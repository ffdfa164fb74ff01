import type { Line } from "../input/lines.ts";

/** A line of a step, as a source of heat. */
export interface Source {
  line: Line;
  /** How much its alarm counts. */
  weight: number;
  /** From the step's end. */
  distance: number;
  /** The heat that it has whatever its alarm. */
  least: number;
}

/** What a line keeps of its neighbour's heat. An indented line goes on with a block, and a calm one ends it. */
const FADE = { indented: 0.99, other: 0.97, calm: 0.6 };
/** A step that went on for long after an alarm seldom failed of it. Such an alarm keeps this share at least. */
const FAR_ALARM = 0.5;
const ALARM_REACH = 200;
/** An alarm that a step raises many times says less each time. */
const DAMPING = 0.4;

/** How strongly each line of a step belongs to a failure's block. */
export function heatOf(sources: Source[]): number[] {
  const lines = sources.map(({ line }) => line);
  const own = ownHeat(sources);
  const down = fade(own, lines.map(fadeDownTo));
  const up = fade(own.toReversed(), lines.map(fadeUpTo).reverse()).reverse();
  return down.map((value, index) => Math.max(value, up[index] ?? 0));
}

/** Noise hardly counts as distance, so a failure above a list of passed tests is still near the end. */
export function distancesToEnd(substance: number[]): number[] {
  let distance = 0;
  const fromEnd = substance.toReversed().map((amount) => {
    distance += amount ** 2;
    return distance;
  });
  return fromEnd.reverse();
}

/** 1 at no distance, and a half at `reach`. */
export function nearness(distance: number, reach: number): number {
  return reach / (reach + distance);
}

function ownHeat(sources: Source[]): number[] {
  const totals = new Map<number, number>();
  const sightings = sources.map(({ line: { shape } }) => {
    const count = (totals.get(shape) ?? 0) + 1;
    totals.set(shape, count);
    return count;
  });
  return sources.map(({ line, weight, distance, least }, index) => {
    const place = FAR_ALARM + (1 - FAR_ALARM) * nearness(distance, ALARM_REACH);
    const staleness = (sightings[index] ?? 1) ** DAMPING;
    // Squared, so that the many lines that only mention a failure do not crowd out one that states it.
    return Math.max((line.alarm ** 2 * weight * place) / staleness, least);
  });
}

function fadeUpTo({ calm }: Line): number {
  return calm ? FADE.calm : FADE.other;
}

function fadeDownTo(line: Line): number {
  return !line.calm && /^\s/.test(line.body) ? FADE.indented : fadeUpTo(line);
}

function fade(heat: number[], rates: number[]): number[] {
  let carried = 0;
  return heat.map((value, index) => {
    carried = Math.max(value, carried * (rates[index] ?? 0));
    return carried;
  });
}
