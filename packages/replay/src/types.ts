import type { LogReport, TestCensus } from "@regreen/logs";

/** The repository's files at the tested commit. */
export interface SourceTree {
  read(path: string): Promise<string | undefined>;
  /** The paths of all files below a folder; "" is the root. */
  list(folder: string): Promise<string[]>;
}

/** What the CI knew about the run, for expressions and the default environment. */
export interface RunContext {
  repo: string;
  event: string;
  sha: string;
  branch: string;
  defaultBranch: string;
  actor?: string;
  pullRequest?: { number: number; targetBranch: string; headSha: string; targetSha: string };
}

/** Something in a job that cannot be replayed here. */
export interface Gap {
  kind: "runner" | "container" | "service" | "secret" | "action" | "artifact" | "expression" | "definition";
  /** One sentence that names it. */
  detail: string;
  /** The setting that would help, if one does. */
  remedy?: string;
  /** The step that it concerns; absent when it blocks the whole job. */
  step?: number;
}

/** `deploy` steps never run. */
export type StepRole = "setup" | "check" | "deploy";

export interface PlanStep {
  /** As the CI shows it. */
  name: string;
  role: StepRole;
  /** The script, or the action's name, for people to read. */
  command: string;
}

/** One job with one set of matrix values. It is plain JSON. */
export interface Plan {
  /** The job's name as the CI shows it. */
  name: string;
  /** The CI definition's path; absent for a bare command. */
  definition?: string;
  steps: PlanStep[];
  gaps: Gap[];
  /** Whether the job checks out all history and not just one commit. */
  fullHistory: boolean;
  /** Whether the job only collects the results of others, like an "all green" gate. */
  aggregatesOthers: boolean;
}

export interface StepVerdict {
  /** The step's place in `Plan.steps`. */
  index: number;
  name: string;
  role: StepRole;
  command: string;
  /**
   * `skipped`: its condition was false, or it has nothing to do here. `not-run`: a deploy step, a gap, or
   * an earlier failure. `environment`: Regreen's own set-up failed, which says nothing about the code.
   */
  status: "passed" | "failed" | "skipped" | "not-run" | "environment";
  /** Why, for each status but `passed` and a plain `failed`. */
  reason?: string;
  exitCode?: number;
  seconds: number;
  /** The condensed output of a failed step. */
  report?: LogReport;
  /** The tests that a check step ran. */
  tests?: TestCensus;
}

export interface ReplayResult {
  steps: StepVerdict[];
  /** Toolchains and services with their versions, such as `node 22.11.0`. */
  tools: string[];
}

export interface RunOptions {
  /** Goes on to later check steps after one has failed. */
  pastFailures?: boolean;
  /** Stops before this step; for set-up alone. */
  stopBefore?: number;
  onStep?: (verdict: StepVerdict) => void;
}
