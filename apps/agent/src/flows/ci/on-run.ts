import type { Cause, Job, Run } from "@regreen/protocol";
import type { Ruling } from "@regreen/repair";
import { botBranchOf, type Subject } from "../../session.ts";
import { reportText } from "../../texts/report.ts";
import { SessionFlow } from "../session-flow.ts";
import { readRepoFile, readSubject, type SubjectState } from "../subject.ts";
import type { Turn } from "../turn.ts";
import { attempt } from "./attempt.ts";
import { onBotBranchRun } from "./bot-branch.ts";
import { collectFailures, failedJobs } from "./collect.ts";
import { noticeEnding, reconcile } from "./reconcile.ts";
import { matchesAny, screenSubject } from "./screen.ts";

const NOT_FAILED: Ruling = { rule: "not-failed", reason: "No job of the run failed." };

export async function onRun(
  turn: Turn,
  subject: Subject,
  open: SessionFlow | undefined,
  run: Run,
): Promise<Ruling> {
  if (open && !run.fromFork && run.headBranch === botBranchOf(open.session)) return onBotBranchRun(open, run);
  if (run.conclusion === "success") return open ? reconcile(open) : NOT_FAILED;
  return takeUpFailures(turn, subject, open, [run]);
}

/** Screens failed runs of one commit, collects their logs, and makes the attempt. */
export async function takeUpFailures(
  turn: Turn,
  subject: Subject,
  open: SessionFlow | undefined,
  [run, ...others]: [Run, ...Run[]],
  askedBy?: Cause,
): Promise<Ruling> {
  const requested = askedBy !== undefined;
  const [state, jobs] = await Promise.all([
    readSubject(turn, subject),
    turn.read("run.jobs", { runId: run.id, attempt: run.attempt }),
  ]);
  const failed = await failedJobs({ turn }, jobs);
  const neverStarted = jobs.length === 0 && run.conclusion === "failure";
  if (failed.length === 0 && !neverStarted) return NOT_FAILED;
  if (!state.head) return { rule: "closed", reason: "The pull request is closed, or the branch is gone." };
  if (state.head !== run.headSha)
    return { rule: "superseded", reason: "The run is for a commit that is no longer the head." };

  const flow = (await continuable(open, state)) ?? SessionFlow.begin(turn, subject, state.branch, run);
  const { session, work } = flow;
  if (session.state === "stopped" && !requested)
    return { rule: "stopped", reason: "A writer has stopped the session." };
  const guidanceFrom = await readRepoFile(turn, state.head);

  const { screen } = turn.settings;
  const wanted = (list: Job[]): Job[] => list.filter(({ name }) => !matchesAny(name, screen.ignoreJobs));
  const skip = screenSubject({ ...state, author: state.pull?.author ?? run.actor, requested }, screen);
  if (skip) return flow.skip(skip);
  if (!neverStarted && wanted(failed).length === 0)
    return flow.skip({ rule: "ignored-job", reason: "The failed jobs are ignored (screen.ignoreJobs)." });

  work.cause = askedBy ?? { kind: "run", runId: run.id, attempt: run.attempt };
  if (neverStarted)
    return report(flow, {
      rule: "broken-workflow",
      reason: `The run started no job, which usually means that ${run.path} is not valid.`,
    });
  work.failures = await collectFailures(flow, run, wanted(failed), work.failures);
  for (const other of others) {
    const otherJobs = await failedJobs(flow, await turn.read("run.jobs", { runId: other.id }));
    work.failures = await collectFailures(flow, other, wanted(otherJobs), work.failures);
  }
  if (requested) Object.assign(work, { settled: undefined, draft: undefined, carryOvers: 0 });
  flow.save();
  return attempt(flow, state, { guidanceFrom, requested });
}

/** A session whose fix has landed or been turned down is over; a later failure starts another. */
async function continuable(
  open: SessionFlow | undefined,
  state: SubjectState,
): Promise<SessionFlow | undefined> {
  if (!open || (await noticeEnding(open, state))) return undefined;
  if (!open.work.proposal?.landed) return open;
  open.settle("closed", "proposed", {
    rule: "still-red",
    reason: "The fix landed, and CI failed afterwards. A new session takes that up.",
  });
  return undefined;
}

async function report(flow: SessionFlow, ruling: Ruling): Promise<Ruling> {
  if (flow.work.proposal) return flow.skip(ruling);
  await flow.showStatus(reportText(flow.session, ruling, []));
  return flow.settle("awaiting-person", "reported", ruling);
}
