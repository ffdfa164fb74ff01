import { partsOf } from "../../expressions/evaluate.ts";
import type { Gap, SourceTree, StepRole, Task, Template, ToolRequest } from "../../types.ts";

/** One use of an action. */
export interface ActionUse {
  name: string;
  /** What follows the `@`. */
  ref: string;
  files: SourceTree;
  /** The repository's name, as `owner/name`. */
  repo: string;
  /** An input as it is written, to be evaluated at replay time. */
  input(name: string): Template | undefined;
  /** An input as far as it is known while planning; empty if it is not given. */
  text(name: string): string;
}

/** One plan step that stands in for an action, or for a part of it. */
export interface Piece {
  task: Task;
  /** By default it is told from the task. */
  role?: StepRole;
  gap?: Gap;
  /** Outputs of the real action that its stand-in cannot give. */
  absentOutputs?: string[];
}

export interface KnownAction {
  /** Matches `owner/name` in lower case. */
  names: RegExp;
  plan(use: ActionUse): Piece[] | Promise<Piece[]>;
}

export function nothing(reason: string): Piece {
  return { task: { kind: "nothing", reason } };
}

export function gap(kind: Gap["kind"], detail: string): Piece {
  return { ...nothing(detail), gap: { kind, detail } };
}

export function tools(...requests: ToolRequest[]): Piece {
  return { task: { kind: "tools", tools: requests } };
}

export function script(words: (Template | undefined)[], directory?: Template): Piece {
  const $parts = words.flatMap((word) => (word === undefined ? [] : [...partsOf(word), " "]));
  return { task: { kind: "script", script: { $parts }, shell: "bash -e {0}", directory } };
}

/** The file that an input names, or else the tool's usual ones. */
export function filesOf(named: Template | undefined, ...usual: string[]): Template[] {
  return named === undefined ? usual : [named];
}
