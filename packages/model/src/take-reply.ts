import type { Budget } from "./budget.ts";
import type { Conversation } from "./conversation.ts";
import type { Model, Reply, ToolDefinition } from "./types.ts";

export interface Exchange {
  model: Model;
  conversation: Conversation;
  budget: Budget;
  signal: AbortSignal;
}

/** One model call, within the budget. The reply is charged and joins the conversation. */
export async function takeReply(
  { model, conversation, budget, signal }: Exchange,
  tools: ToolDefinition[],
): Promise<Reply | { exhausted: string }> {
  signal.throwIfAborted();
  const exhausted = budget.exhausted();
  if (exhausted) return { exhausted };

  let reply: Reply;
  try {
    const stop = AbortSignal.any([signal, budget.deadline]);
    reply = await budget.timed(() => model.complete(conversation.messages, tools, stop));
  } catch (error) {
    const outOfTime = budget.deadline.aborted && !signal.aborted && budget.exhausted();
    if (outOfTime) return { exhausted: outOfTime };
    throw error;
  }
  budget.chargeReply(reply);
  conversation.append(reply.message);
  return reply;
}
