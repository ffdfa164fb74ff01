import { type Formula, not } from "../claims/formula.ts";
import type { Scope } from "../claims/values.ts";
import type { Language, Obstacle } from "../languages/language.ts";
import type { Node } from "../syntax/node.ts";
import type { Helpers } from "./helpers.ts";
import type { Outline, Unit } from "./types.ts";

/** Where the walk through a test file stands. */
export interface Context {
  language: Language;
  /** Whether any throw or failing exit counts as an assertion. */
  isScript: boolean;
  helpers: Helpers;
  outline: Outline;
  unit: Unit;
  suites: string[];
  scope: Scope;
  /** Met since the start of the unit. */
  obstacles: Obstacle[];
  /** Tables that the surrounding loops run over. */
  cases: Node[];
  /** The helpers whose bodies are being read in place of a call. */
  callers: Node[];
  /** Helpers that some test of the patch calls. */
  called: Set<Node>;
  /** How much more helper text this unit may read, in characters. */
  budget: { left: number };
  insideCheck: boolean;
}

/** A way to leave code before its end. */
export interface Exit {
  /** What it leaves: `break` a loop, `return` a function, a skip the whole test. */
  leaves: "loop" | "function" | "test";
  kind: "skip" | "exit" | "retry";
  when: Formula;
  node: Node;
}

/** Keeps a test with hundreds of exits from costing quadratic time; the nearest ones are kept. */
const MAX_OBSTACLES = 40;

export function behind(context: Context, obstacles: Obstacle[]): Context {
  if (obstacles.length === 0) return context;
  return { ...context, obstacles: [...context.obstacles, ...obstacles].slice(-MAX_OBSTACLES) };
}

export function obstacleOf({ kind, when, node }: Exit): Obstacle {
  return { kind, countsIf: not(when), node };
}
