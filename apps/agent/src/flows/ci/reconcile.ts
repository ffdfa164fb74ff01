import type { Cause } from "@regreen/protocol";
import type { Ruling } from "@regreen/repair";
import type { Failure, Proposal } from "../../session.ts";
import { flakyText, resolvedText } from "../../texts/report.ts";
import type { SessionFlow } from "../session-flow.ts";
import { readRepoFile, readSubject, type SubjectState } from "../subject.ts";
import type { Turn } from "../turn.ts";
import { attempt } from "./attempt.ts";
import { presenceOf } from "./history.ts";
import { takeUpFailures } from "./on-run.ts";
import { closeBotPull, withdraw } from "./withdraw.ts";

const UNCHANGED: Ruling = { rule: "unchanged", reason: "Nothing has changed for the session." };

/** Brings a session in line with the forge, whichever event told of a change and in whatever order. */
export async function reconcile(flow: SessionFlow): Promise<Ruling> {
  const { turn, session, work } = flow;
  const state = await readSubject(turn, session.subject);
  const ending = await noticeEnding(flow, state);
  if (ending || !state.head) return ending ?? UNCHANGED;

  if (await passesAt(turn, work.failures, state.head)) return onGreen(flow, state.head);
  if (session.state === "stopped") return UNCHANGED;
  if (session.rule === "draft" && !state.pull?.draft) return (await retry(turn, flow, state)) ?? UNCHANGED;
  const interrupted = session.state === "working" && work.failures.length > 0 && !session.botPull;
  const offerOutdated = work.proposal?.as === "offer" && !work.proposal.landed && state.head !== work.head;
  if (interrupted || offerOutdated)
    return attempt(flow, state, { guidanceFrom: await readRepoFile(turn, state.head), requested: false });
  return UNCHANGED;
}

/** Takes up the head's failed runs afresh; undefined when it has none. */
export async function retry(
  turn: Turn,
  flow: SessionFlow | undefined,
  state: SubjectState,
  askedBy?: Cause,
): Promise<Ruling | undefined> {
  const runs = state.head ? await turn.read("run.list", { headSha: state.head }) : [];
  const newest = [...new Map(runs.toReversed().map((run) => [`${run.path} ${run.event}`, run])).values()];
  const [run, ...others] = newest.filter(
    ({ conclusion }) => conclusion !== "success" && conclusion !== "skipped",
  );
  const subject = state.pull ? (`pr:${state.pull.number}` as const) : (`branch:${state.branch}` as const);
  return run && takeUpFailures(turn, subject, flow, [run, ...others], askedBy);
}

/** Notes that the fix has landed. If it was turned down, or its ground is gone, ends the session and says so. */
export async function noticeEnding(flow: SessionFlow, state: SubjectState): Promise<Ruling | undefined> {
  const { turn, work } = flow;
  const ending = work.proposal && !work.proposal.landed && (await noticeFate(flow, work.proposal, state));
  if (ending || state.head) return ending || undefined;
  if (!work.proposal?.landed) return withdraw(flow, "closed");
  if (state.pull && (await passesAt(turn, work.failures, state.pull.headSha)))
    return onGreen(flow, state.pull.headSha);
  return flow.settle("closed", "proposed", {
    rule: "closed",
    reason: "The fix landed, and the pull request was closed before CI was green.",
  });
}

async function noticeFate(
  flow: SessionFlow,
  proposal: Proposal,
  { head, pull }: SubjectState,
): Promise<Ruling | undefined> {
  const { turn, session, work } = flow;
  const { patch } = proposal.fix;
  const botPull = session.botPull ? await turn.read("pr.get", { number: session.botPull }) : undefined;
  const newHead = head !== work.head ? head : undefined;
  const mirror = await turn.mirrorWith(newHead);
  if (botPull?.state === "merged" || (newHead && (await presenceOf(mirror, patch, newHead)) === "present")) {
    if (botPull?.state === "open") await closeBotPull(flow, "The branch has this patch now.");
    markLanded(flow);
    return undefined;
  }
  if (botPull?.state === "closed" && head) {
    turn.services.cases.setReception(session.id, "rejected");
    return flow.settle("closed", "refused", {
      rule: "rejected",
      reason: `Pull request #${botPull.number} was closed without a merge.`,
    });
  }
  // The bot's branch would bring back commits that the author has dropped, or prove a patch for an old head.
  const outdated =
    botPull && newHead && ((pull && proposal.forCiProof) || !(await mirror.isAncestor(patch.base, newHead)));
  return outdated ? withdraw(flow, "rewritten") : undefined;
}

export function markLanded(flow: SessionFlow): Ruling {
  if (flow.work.proposal) flow.work.proposal.landed = true;
  flow.turn.services.cases.setReception(flow.session.id, "accepted");
  return flow.settle("awaiting-ci", "proposed", {
    rule: "landed",
    reason: "The fix has landed. It counts as resolved once CI is green.",
  });
}

/** Whether the jobs that failed have run and passed on a commit. No run at all is not green. */
async function passesAt(turn: Turn, failures: Failure[], commit: string): Promise<boolean> {
  const runs = await turn.read("run.list", { headSha: commit });
  // A skipped session has collected no jobs, so any verdict on all of its runs has to do.
  if (failures.length === 0)
    return runs.length > 0 && runs.every(({ conclusion }) => conclusion === "success");
  for (const [definition, failed] of Map.groupBy(failures, (failure) => failure.definition)) {
    const run =
      runs.find(({ path, event }) => path === definition && event === failed[0]?.event) ??
      runs.find(({ path }) => path === definition);
    if (run?.conclusion !== "success") return false;
    const jobs = await turn.read("run.jobs", { runId: run.id });
    if (
      jobs.some(
        ({ name, conclusion }) => conclusion !== "success" && failed.some(({ job }) => job.name === name),
      )
    )
      return false;
  }
  return true;
}

async function onGreen(flow: SessionFlow, head: string): Promise<Ruling> {
  const { turn, session, work } = flow;
  await wakeHeirs(flow);
  if (work.proposal?.landed) {
    if (work.hasStatusComment) await flow.showStatus(resolvedText(work.proposal));
    return flow.settle("closed", "resolved", {
      rule: "green",
      reason: "The fix has landed, and CI is green.",
    });
  }

  const sameCommit = work.failures.filter(({ headSha }) => headSha === head);
  const flaky = [...new Set(sameCommit.flatMap(({ report }) => report.failedTests))];
  const fromFork = "number" in session.thread && (await readSubject(turn, session.subject)).pull?.fromFork;
  if (!fromFork) for (const test of flaky) turn.services.flakes.record(turn.repo, test, head);
  if (!work.rerun?.started || sameCommit.length === 0) return withdraw(flow, "green");
  const history = flaky.map((test) => ({ test, times: turn.services.flakes.timesSeen(turn.repo, test) }));
  await flow.showStatus(flakyText(work.rerun.reason, history));
  return flow.settle("closed", "rerun", {
    rule: work.rerun.recipe,
    reason: "The jobs passed when they were run again.",
  });
}

/** Pull requests that inherited this branch's failure can now be told to update. */
async function wakeHeirs({ turn, session }: SessionFlow): Promise<void> {
  if (!session.subject.startsWith("branch:")) return;
  const heirs = turn.services.sessions
    .withRuleSince(turn.repo, "inherited", 0)
    .filter(({ state }) => state !== "closed");
  await Promise.all(
    heirs.map(({ subject }) =>
      turn.services.queue.add({ repo: turn.repo, subject, happening: { kind: "wake" } }),
    ),
  );
}
