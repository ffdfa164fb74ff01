import type { RepairOptions } from "@regreen/config";
import type { Category, LogReport } from "@regreen/logs";
import type { ChangedFile, CommandResult, CommitFiles } from "@regreen/workspace";
import type { Explanation, RerunAdvice } from "../types.ts";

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
  /** Changes the worktree. Gives up by returning a reason. */
  apply(kitchen: Kitchen): Promise<Preparation | string>;
}

export type Recipe = PatchRecipe | RerunRecipe;

export interface Kitchen {
  report: LogReport;
  /** The failing step's folder, relative to the repository's root; "" for the root. */
  directory: string;
  /** The files as they were before this recipe. */
  files: CommitFiles;
  /** Runs a program in the sandbox, in `directory` unless told otherwise, with the job's toolchains. */
  run(argv: string[], directory?: string): Promise<CommandResult>;
}

export interface Preparation {
  explanation: Explanation;
  /** Whether a path may be changed or created. Changes to other paths are dropped. */
  mayChange(path: string): boolean;
  /** Says what is wrong with the diff's shape; undefined when nothing is. */
  checkShape?(changes: ChangedFile[]): string | undefined | Promise<string | undefined>;
}
