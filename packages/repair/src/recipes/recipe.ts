import type { RepairOptions } from "@regreen/config";
import type { Category, LogReport } from "@regreen/logs";
import type { ChangedFile, CommandResult, CommitFiles, Mirror } from "@regreen/workspace";
import type { Explanation, RerunAdvice, Ruling } from "../types.ts";
import type { Scene, StepCommand } from "./scene.ts";

interface RecipeBase {
  name: string;
  /** One line, for the diagnosing model and the docs. */
  purpose: string;
  categories: Category[];
  registeredByOperator?: boolean;
  matches(report: LogReport): boolean;
}

/** Mends a failure by asking the CI to run it again. */
export interface RerunRecipe extends RecipeBase {
  kind: "rerun";
  advise(report: LogReport, options: RepairOptions): Omit<RerunAdvice, "recipe">;
}

/** Mends a failure by changing files, with no model. Its patch is proven like any other. */
export interface PatchRecipe extends RecipeBase {
  kind: "patch";
  /** Whether a command rewrites or lists what this recipe mends. It decides where a step fails without saying why. */
  recognises?(command: StepCommand): boolean;
  /** Says so where the fix lies in a file that Regreen may not change, with the patch as text. */
  handOver?(scene: Scene): Promise<HandOver | undefined>;
  /** Changes the worktree. Gives up by returning a reason. */
  apply(kitchen: Kitchen): Promise<Preparation | string>;
}

export type Recipe = PatchRecipe | RerunRecipe;

export interface HandOver extends Ruling {
  sketch?: string;
}

export interface Kitchen extends Scene {
  mirror: Mirror;
  /** The tree that `files` shows. */
  tree: string;
  /** The files before and after the author's change; absent for a first commit. */
  author?: AuthorVersions;
  /** Runs a bash script in the sandbox, in a folder of the checkout, with the failed step's tools. */
  shell(script: string, directory: string): Promise<CommandResult>;
  /** Like `shell`, for one program whose words all stay text. */
  run(argv: string[], directory: string): Promise<CommandResult>;
  /** A file of the worktree, as it is now. */
  read(path: string): Promise<string>;
  write(path: string, text: string): Promise<void>;
}

export interface AuthorVersions {
  before: CommitFiles;
  after: CommitFiles;
}

export interface Preparation {
  explanation: Explanation;
  /** Whether a path may be changed or created. Changes to other paths are dropped. */
  mayChange(path: string): boolean;
  /** Says what is wrong with the diff's shape; undefined when nothing is. */
  checkShape?(changes: ChangedFile[]): string | undefined | Promise<string | undefined>;
}

export function failureOf(program: string, { output }: CommandResult): string {
  return `${program} failed: ${output.trim().slice(-500)}`;
}
