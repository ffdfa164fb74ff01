import type { RepoSettings } from "@regreen/config";
import { type Actor, type Cause, type Comment, parseCommand, type Run } from "@regreen/protocol";
import { type CommentFacts, causeLabel, type Situation } from "../policy/situation.ts";
import { isSelf } from "../policy/trust.ts";
import { Denial, deny, denyUnless, enforce } from "../policy/verdict.ts";
import { type Event, failedRunsOf } from "./cause.ts";
import type { Scope } from "./context.ts";
import { issueSubject, type Place, placeOfRun, placeOfThread } from "./subject.ts";

interface Findings extends Place {
  failedRuns: Run[];
  comment?: CommentFacts;
}

/** Follows a cause to its subject, its actor and the trust that it deserves. */
export async function situationOf(
  scope: Scope,
  policy: RepoSettings,
  event: Event | undefined,
): Promise<Situation> {
  if (!event) throw new Denial(deny("cause-unknown", "The forge knows of no such run, comment or issue."));
  const { cause, actor, time } = originOf(event);
  const label = causeLabel(cause);
  scope.trail.note({ cause: label, actor: actor.login });
  const { subject, botBranch, failedRuns, comment } = await investigate(scope, event);
  scope.trail.note({ subjectPr: subject.numbers[0] });
  const pushes = scope.ledger.pushes.all({ cause: label, landed: true });
  return {
    policy,
    now: Date.now(),
    cause: { kind: cause.kind, label, actor, time: Date.parse(time), failedRuns, comment, pushes },
    subject,
    botBranch,
  };
}

function originOf(event: Event): { cause: Cause; actor: Actor; time: string } {
  if ("run" in event) {
    const { id, attempt, actor, updatedAt } = event.run;
    return { cause: { kind: "run", runId: id, attempt }, actor, time: updatedAt };
  }
  if ("issue" in event) {
    const { number, author, createdAt } = event.issue;
    return { cause: { kind: "issue", number }, actor: author, time: createdAt };
  }
  const { ref, author, createdAt } = event.comment;
  return { cause: { kind: "comment", comment: ref }, actor: author, time: createdAt };
}

async function investigate(scope: Scope, event: Event): Promise<Findings> {
  if ("comment" in event) return investigateComment(scope, event.comment);
  if ("issue" in event) return { subject: await issueSubject(scope, event.issue), failedRuns: [] };
  enforce(
    denyUnless(event.failed, "cause-not-failed", `No job of run ${event.run.id} failed in that attempt.`),
  );
  return { ...(await placeOfRun(scope, event.run)), failedRuns: [event.run] };
}

async function investigateComment(scope: Scope, { ref, author, body, edited }: Comment): Promise<Findings> {
  const { login } = scope.identity;
  const isPerson = !author.isBot && !isSelf(author, scope.identity);
  enforce(denyUnless(isPerson, "cause-bot", "A bot's comment, Regreen's own included, causes nothing."));
  const [place, byWriter] = await Promise.all([
    placeOfThread(scope, ref.thread),
    scope.repo.forge.canWrite(author.login),
  ]);
  const command = parseCommand(body);
  const mention = new RegExp(`@${RegExp.escape(login.replace(/\[bot\]$/, ""))}(?![\\w-])`, "i");
  const addressesBot = command !== undefined || place.botBranch !== undefined || mention.test(body);
  const asksForRepair = byWriter && (command?.verb === "fix" || command?.verb === "retry");
  const failedRuns = asksForRepair ? await failedRunsAt(scope, place) : [];
  return { ...place, failedRuns, comment: { ref, byWriter, edited, command, addressesBot } };
}

/** Two branches may share a commit, so only the runs of this place's own branch count. */
async function failedRunsAt({ repo }: Scope, { subject, botBranch }: Place): Promise<Run[]> {
  const head = botBranch?.pull?.headSha ?? subject.head;
  const branch = botBranch?.pull?.headBranch ?? subject.pull?.headBranch ?? subject.branch;
  if (head === null || (!botBranch && subject.key.startsWith("issue:"))) return [];
  const runs = await failedRunsOf(repo.ci, [head]);
  return runs.filter((run) => run.headBranch === branch && run.fromFork === (subject.trust === "fork"));
}
