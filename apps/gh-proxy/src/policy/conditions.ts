import type { RepoSettings } from "@regreen/config";
import type { Mode } from "@regreen/protocol";
import type { Situation } from "./situation.ts";
import { type Allowed, allow, deny, denyUnless, type Objection } from "./verdict.ts";

// The conditions that several operations share.

export function needsWritesOn(mode: Mode, paused: boolean): Objection {
  return (
    denyUnless(mode !== "observe", "mode", "In `observe` mode nothing is written.") ??
    denyUnless(!paused, "paused", "Writes are paused until `regreen resume`.")
  );
}

export function needsBudget({ limits }: RepoSettings, writesInLastHour: number): Objection {
  const reason = `The ${limits.writesPerHour} writes that an hour allows are spent.`;
  return denyUnless(writesInLastHour < limits.writesPerHour, "write-budget", reason);
}

export function needsFixMode({ policy }: Situation): Objection {
  const reason = `Pushes, PRs and reruns need \`fix\` mode, and this repository is in \`${policy.mode}\` mode.`;
  return denyUnless(policy.mode === "fix", "mode", reason);
}

export function needsWriter({ cause }: Situation): Objection {
  const reason = `This needs write access to the repository, which ${cause.actor.login} does not have.`;
  return denyUnless(cause.comment?.byWriter ?? true, "cause-not-writer", reason);
}

export function needsRecentCause({ policy, now, cause }: Situation): Objection {
  const hours = policy.limits.causeHours;
  const reason = `The cause (${cause.label}) is more than ${hours} hours old.`;
  return denyUnless(now - cause.time <= hours * 3_600_000, "cause-too-old", reason);
}

export function needsOpenSubject({ subject, botBranch }: Situation): Objection {
  const isOpen = subject.head !== null && (botBranch?.pull?.state ?? "open") === "open";
  return denyUnless(isOpen, "subject-closed", "The pull request, issue or branch is closed or gone.");
}

export function needsNoFork({ subject }: Situation): Objection {
  const reason =
    "A fork's commits never reach one of the repository's own branches. Apply the patch locally.";
  return denyUnless(subject.trust !== "fork", "fork", reason);
}

/** What every write that puts code on a branch needs, with or without a grant. */
export function needsRightToPush(situation: Situation): Objection {
  return (
    needsFixMode(situation) ??
    needsWriter(situation) ??
    needsRecentCause(situation) ??
    needsNoFork(situation) ??
    needsOpenSubject(situation)
  );
}

/** What code needs to reach a branch before any person has seen it. */
export function needsNoGrant({ policy, subject }: Situation): Objection {
  const grant = "a writer's `/regreen apply` or `/regreen pr`";
  if (subject.trust !== "trusted") {
    return deny("untrusted", `Nothing is pushed for a ${subject.trust}'s work without ${grant}.`);
  }
  return denyUnless(policy.push === "auto", "push-on-request", `Every push waits for ${grant}.`);
}

export function needsCurrentBase(base: string, heads: (string | null)[]): Objection {
  const current = heads.find((head) => head !== null) ?? "gone";
  const reason = `This stands on ${base.slice(0, 12)}, and the branch is now at ${current.slice(0, 12)}.`;
  return denyUnless(heads.includes(base), "stale-base", reason);
}

/** A failed run and an issue call for a repair, and so does a writer's `/regreen fix` or `retry` on either. */
export function callsForRepair({ cause, subject }: Situation): boolean {
  if (!cause.comment) return true;
  const verb = cause.comment.command?.verb;
  const asked = cause.comment.byWriter && (verb === "fix" || verb === "retry");
  return asked && (cause.failedRuns.length > 0 || subject.key.startsWith("issue:"));
}

const RULE_OF_CAUSE = { run: "failed-run", issue: "opened-issue", comment: "writer-comment" } as const;

export function allowedByCause({ cause }: Situation): Allowed {
  return allow(RULE_OF_CAUSE[cause.kind]);
}
