import { partsOf } from "../../expressions/evaluate.ts";
import { quoteForShell } from "../../shell/commands.ts";
import type { Gap, SourceTree, StepRole, Task, Template, ToolRequest } from "../../types.ts";
import type { Checkout } from "../layout.ts";

export interface GitHubContext {
  /** Empty where it is not known. */
  server_url: string;
  repository: string;
  event_name: string;
  sha: string;
  ref: string;
  ref_name: string;
  event: { pull_request?: { head: { sha: string; ref: string } } };
}

/** One use of an action. */
export interface ActionUse {
  name: string;
  /** What follows the `@`. */
  ref: string;
  files: SourceTree;
  /** The `github` context. */
  github: GitHubContext;
  /** The names of the inputs that are given, in lower case. */
  given: string[];
  /** An input as it is written, to be evaluated at replay time. */
  input(name: string): Template | undefined;
  /** An input as far as it is known while planning; empty if it is not given. */
  text(name: string): string;
  /** The same, for an input that names a place in the workspace; "" is its root. */
  path(name: string): string;
  /** The commit that the real run got for a repository's ref, if its log tells. */
  loggedCommit(repository: string, ref: string): string | undefined;
}

/** One plan step that stands in for an action, or for a part of it. */
export interface Piece {
  task: Task;
  /** By default it is told from the task. */
  role?: StepRole;
  gap?: Gap;
  /** Outputs of the real action that its stand-in cannot give. */
  absentOutputs?: string[];
  checkout?: Checkout;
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

/** `version` is a number, a requirement such as `~= 24.0`, or anything else for the newest. */
export function pipInstall(name: string, version = ""): Piece {
  const requirement = /^[~<>=!]/.test(version) ? version : /^v?\d/.test(version) ? `==${version}` : "";
  return script(["pip install", quoteForShell(name + requirement)]);
}

/** An input that a stand-in does not follow may change the verdict, so it is a gap. */
export function unlessOtherInputs({ name, given }: ActionUse, followed: string[], pieces: Piece[]): Piece[] {
  const other = given.find((input) => !followed.includes(input));
  return other ? [gap("action", `Regreen does not follow the input ${other} of ${name}.`)] : pieces;
}

/** The file that an input names, or else the tool's usual ones. */
export function filesOf(named: Template | undefined, ...usual: string[]): Template[] {
  return named === undefined ? usual : [named];
}
