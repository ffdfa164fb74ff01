import { type Cause, type Comment, type CommentRef, parseCommand } from "@regreen/protocol";
import type { Ruling } from "@regreen/repair";
import { isFinalRefusal } from "../../queue/worker-pool.ts";
import type { Subject } from "../../session.ts";
import { prose } from "../../texts/markdown.ts";
import { explanationText } from "../../texts/report.ts";
import { takeUpHead } from "../ci/take-up.ts";
import { followUp } from "../follow-up.ts";
import type { SessionFlow } from "../session-flow.ts";
import type { Turn } from "../turn.ts";
import { applyOffer, publishOffer } from "./grants.ts";

/** A writer's comment: a command, or on the bot's own pull request anything at all. */
export async function onComment(
  turn: Turn,
  subject: Subject,
  flow: SessionFlow | undefined,
  ref: CommentRef,
): Promise<Ruling> {
  const comment = await turn.read("comment.get", { comment: ref });
  const cause: Cause = { kind: "comment", comment: ref };
  const say = async (body: string): Promise<void> => {
    if (turn.settings.mode !== "observe")
      await turn.write("comment.upsert", cause, { thread: ref.thread, topic: `reply:${ref.id}`, body });
  };
  const answer = async (ruling: Ruling): Promise<Ruling> => {
    await say(prose(ruling.reason));
    return ruling;
  };

  const verb = parseCommand(comment.body)?.verb;
  const proposal = flow?.work.proposal;
  const onBotPull = "number" in ref.thread && flow?.session.botPull === ref.thread.number;
  if (flow && proposal && onBotPull && !proposal.landed && (!verb || verb === "fix")) {
    const said = await unheard(flow, comment);
    if (said.length === 0) return { rule: "heard", reason: "It was taken up with the rest of its review." };
    const instruction = { author: comment.author.login, text: said.map(withPlace).join("\n\n") };
    const ruling = await followUp(flow, proposal, { cause, instruction, failures: [], say });
    flow.work.heard = [...(flow.work.heard ?? []), ...said.map(keyOf)];
    flow.save();
    return ruling;
  }
  if (!verb) return { rule: "no-session", reason: "The pull request's session has ended." };
  try {
    if (verb === "fix" || verb === "retry") {
      const ruling = await takeUpHead(turn, subject, flow, cause);
      return turn.hasWritten ? ruling : await answer(ruling);
    }
    if (!flow)
      return await answer({
        rule: "no-session",
        reason: "Regreen has no open session here. `/regreen fix` starts one.",
      });
    if (verb === "apply") return await applyOffer(flow, cause, ref.thread);
    if (verb === "pr") return await publishOffer(flow, cause, ref.thread);
    if (verb === "explain") {
      await say(explanationText(flow.session));
      return { rule: "explained", reason: `Explained to ${comment.author.login}.` };
    }
    const stopped = {
      rule: "stopped",
      reason: `Stopped, as ${comment.author.login} asked. \`/regreen retry\` starts again.`,
    };
    return await answer(flow.settle("stopped", flow.session.outcome ?? "skipped", stopped));
  } catch (error) {
    if (!isFinalRefusal(error)) throw error;
    return answer({ rule: error.code, reason: `Not done. ${error.message}` });
  }
}

/** A review comes as one event for its text and one for each inline comment. Together they are one turn. */
async function unheard({ turn, work }: SessionFlow, comment: Comment): Promise<Comment[]> {
  if (work.heard?.includes(keyOf(comment))) return [];
  if (comment.ref.kind === "comment") return [comment];
  const all = await turn.read("comment.list", { thread: comment.ref.thread });
  const sameReviewer = all.filter(
    ({ ref, author }) => ref.kind !== "comment" && author.login === comment.author.login,
  );
  return sameReviewer.filter((part) => part.body.trim() && !work.heard?.includes(keyOf(part)));
}

function keyOf({ ref }: Comment): string {
  return `${ref.kind} ${ref.id}`;
}

function withPlace({ body, location }: Comment): string {
  return location ? `On ${location.path}${location.line ? `, line ${location.line}` : ""}:\n${body}` : body;
}
