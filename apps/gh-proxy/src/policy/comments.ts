import type { Thread } from "@regreen/protocol";
import type { PostRecord, PullRecord } from "../ledger/schema.ts";
import {
  allowedByCause,
  needsCurrentBase,
  needsOpenSubject,
  needsRecentCause,
  needsWriter,
} from "./conditions.ts";
import { type Situation, threadKey } from "./situation.ts";
import { allow, deny, denyUnless, type Objection, type Verdict } from "./verdict.ts";

/** Where a comment is to stand, and what the ledger knows of that place. */
export interface Placement {
  thread: Thread;
  topic: string;
  /** The proxy's comment there, if it has one. */
  post: PostRecord | undefined;
  /** Set when the thread is one of the bot's PRs. */
  ownPull: PullRecord | undefined;
  postsOfCause: number;
}

export function judgeComment(situation: Situation, placement: Placement): Verdict {
  const { cause, subject } = situation;
  const isReply = placement.topic.startsWith("reply:");
  if (isReply || (cause.comment && !cause.comment.byWriter)) return judgeReply(situation, placement);
  // An old cause may still edit: that is how an offer is withdrawn once its subject has closed.
  if (placement.post?.subject === subject.key) return allow("own-work");
  // Its own PR may be open for weeks, and is not closed without a word.
  if (placement.ownPull?.subject === subject.key)
    return needsCommentsLeft(situation, placement) ?? allow("own-work");
  return (
    needsRecentCause(situation) ??
    needsRelatedThread(situation, placement) ??
    needsCommentsLeft(situation, placement) ??
    allowedByCause(situation)
  );
}

/** `head` is the current commit of the branch that the offer is for. */
export function judgeOffer(
  situation: Situation,
  placement: Placement,
  base: string,
  head: string | null,
): Verdict {
  return (
    needsWriter(situation) ??
    needsRecentCause(situation) ??
    needsOpenSubject(situation) ??
    needsCurrentBase(base, [head]) ??
    judgeComment(situation, placement)
  );
}

/** Whoever addresses the bot may get one answer, such as the reason why a command was refused. */
function judgeReply(situation: Situation, { thread, topic }: Placement): Verdict {
  const { comment } = situation.cause;
  const answersCause = comment && topic === `reply:${comment.ref.id}` && isSame(thread, comment.ref.thread);
  if (!answersCause) {
    const reason = "A reply stands in the thread of its cause, under the topic reply:<that comment's id>.";
    return needsWriter(situation) ?? deny("cause-scope", reason);
  }
  return (
    denyUnless(
      comment.byWriter || comment.addressesBot,
      "cause-scope",
      "That comment is not meant for the bot.",
    ) ??
    needsRecentCause(situation) ??
    allow(comment.byWriter ? "writer-comment" : "one-reply")
  );
}

function needsRelatedThread({ cause, subject }: Situation, { thread }: Placement): Objection {
  const failedCommits = cause.failedRuns.map((run) => run.headSha);
  const isSubjects =
    "number" in thread
      ? subject.numbers.includes(thread.number)
      : subject.trust !== "fork" && failedCommits.includes(thread.commit);
  const isCauses = cause.comment && isSame(thread, cause.comment.ref.thread);
  return denyUnless(
    isSubjects || isCauses,
    "cause-scope",
    `${threadKey(thread)} has nothing to do with the cause.`,
  );
}

function needsCommentsLeft({ policy, cause }: Situation, { post, postsOfCause }: Placement): Objection {
  const reason = `The cause (${cause.label}) has had its ${postsOfCause} comments.`;
  return denyUnless(post || postsOfCause < policy.limits.commentsPerCause, "comment-budget", reason);
}

export function isSame(left: Thread, right: Thread): boolean {
  return threadKey(left) === threadKey(right);
}
