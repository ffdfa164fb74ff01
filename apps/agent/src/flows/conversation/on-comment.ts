import { type Cause, type Comment, type CommentRef, parseCommand } from "@regreen/protocol";
import type { Ruling } from "@regreen/repair";
import { isFinalRefusal } from "../../queue/worker-pool.ts";
import type { Subject } from "../../session.ts";
import { prose } from "../../texts/markdown.ts";
import { explanationText } from "../../texts/report.ts";
import { retry } from "../ci/reconcile.ts";
import { followUp } from "../follow-up.ts";
import type { SessionFlow } from "../session-flow.ts";
import { readSubject } from "../subject.ts";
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
    return followUp(flow, proposal, { cause, instruction: instructionOf(comment), failures: [], say });
  }
  if (!verb) return { rule: "no-session", reason: "The pull request's session has ended." };
  try {
    if (verb === "fix" || verb === "retry") {
      const ruling = await retry(turn, flow, await readSubject(turn, subject), cause);
      if (ruling && !["not-failed", "fork", "ignored-branch", "ignored-job"].includes(ruling.rule))
        return ruling;
      return await answer(
        ruling ?? { rule: "not-failed", reason: "No run has failed on the current commit." },
      );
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

function instructionOf({ author, body, location }: Comment): { author: string; text: string } {
  const place = location ? `On ${location.path}${location.line ? `, line ${location.line}` : ""}:\n` : "";
  return { author: author.login, text: place + body };
}
