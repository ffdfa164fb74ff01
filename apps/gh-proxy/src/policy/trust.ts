import { type BranchOrigin, type Conclusion, isBotWork, type Job, type Run } from "@regreen/protocol";
import type { Trust } from "./situation.ts";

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

/** A bot's runs get no secrets. The same code on a bot branch would, so it needs a writer's word. */
export function trustOfBranch(origin: BranchOrigin): Trust {
  return isBotWork(origin) ? "bot" : "trusted";
}
