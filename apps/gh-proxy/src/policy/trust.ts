import type { Actor, Conclusion, Job, PullRequest, Run } from "@regreen/protocol";
import type { Trust } from "./situation.ts";

const DEPENDENCY_BOT = /^(?:dependabot|renovate)\b/i;

/** GitHub reports a job that ran out of time as cancelled. */
const FAILED: Conclusion[] = ["failure", "timed_out", "cancelled"];

export function hasFailed(job: Job): boolean {
  return FAILED.includes(job.conclusion);
}

/** Whether a run has failed, or "ask-jobs" where that depends on whether one of its jobs has. */
export function runFailure(run: Run): boolean | "ask-jobs" {
  if (run.conclusion === "failure" || run.conclusion === "timed_out") return true;
  return run.conclusion === "pending" || run.conclusion === "cancelled" ? "ask-jobs" : false;
}

export interface BranchOrigin {
  name: string;
  isDefault: boolean;
  /** Its open PR, or else its latest. */
  pull: PullRequest | undefined;
  /** Who set off the run, where the cause is one. */
  pusher: Actor | undefined;
}

/** A bot's runs get no secrets. The same code on a bot branch would, so it needs a writer's word. */
export function trustOfBranch({ name, isDefault, pull, pusher }: BranchOrigin): Trust {
  if (isDefault) return "trusted";
  const names = [name, pusher?.login ?? "", pull?.author.login ?? ""];
  const byBot = pull?.author.isBot || names.some((candidate) => DEPENDENCY_BOT.test(candidate));
  return byBot ? "bot" : "trusted";
}
