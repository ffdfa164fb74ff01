import type { Budget } from "./budget.ts";
import type { Conversation } from "./conversation.ts";
import type { Tool, ToolResult } from "./tool.ts";
import type { Model, Reply, ToolCall } from "./types.ts";

const MAX_IDLE_REPLIES = 3;

export interface LoopOptions<Outcome> {
  model: Model;
  conversation: Conversation;
  tools: Tool<Outcome>[];
  budget: Budget;
  signal: AbortSignal;
  /** Decides whether a reply with no tool call ends the loop. By default it does not. */
  onPlainReply?: (text: string) => Promise<Outcome | undefined>;
}

export type LoopEnd<Outcome> = { outcome: Outcome } | { stopped: "budget" | "model-stopped"; reason: string };

/** Lets the model call tools, one after another, until a tool gives an outcome or a limit is reached. */
export async function runToolLoop<Outcome>(options: LoopOptions<Outcome>): Promise<LoopEnd<Outcome>> {
  const { model, conversation, tools, budget, signal } = options;
  const definitions = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  let idleReplies = 0;
  while (true) {
    const reason = budget.exhausted();
    if (reason) return { stopped: "budget", reason };

    let reply: Reply;
    try {
      reply = await model.complete(
        conversation.messages,
        definitions,
        AbortSignal.any([signal, budget.deadline]),
      );
    } catch (error) {
      if (budget.deadline.aborted && !signal.aborted) continue;
      throw error;
    }
    budget.chargeReply(reply);
    conversation.append(reply.message);

    const calls = reply.cutOff ? [] : (reply.message.tool_calls ?? []);
    const outcome = calls.length > 0 ? await runCalls(calls, options) : await takePlainReply(reply, options);
    if (outcome !== undefined) return { outcome };
    idleReplies = calls.length > 0 ? 0 : idleReplies + 1;
    if (idleReplies >= MAX_IDLE_REPLIES) {
      return {
        stopped: "model-stopped",
        reason: `The model replied ${MAX_IDLE_REPLIES} times in a row without using a tool.`,
      };
    }
  }
}

async function runCalls<Outcome>(
  calls: ToolCall[],
  options: LoopOptions<Outcome>,
): Promise<Outcome | undefined> {
  const { conversation, tools, budget, signal } = options;
  let outcome: Outcome | undefined;
  for (const call of calls) {
    if (outcome !== undefined || budget.exhausted()) break;
    signal.throwIfAborted();
    budget.chargeToolCall();
    const result = await invoke(call, tools);
    conversation.append({ role: "tool", tool_call_id: call.id, content: result.text });
    outcome = result.outcome;
  }
  conversation.answerOpenCalls("Not run: the work ended before this call.");
  return outcome;
}

async function invoke<Outcome>(call: ToolCall, tools: Tool<Outcome>[]): Promise<ToolResult<Outcome>> {
  const tool = tools.find(({ name }) => name === call.function?.name);
  if (tool) return tool.invoke(call.function.arguments);
  return {
    text: `Error: there is no such tool. The tools are: ${tools.map(({ name }) => name).join(", ")}.`,
  };
}

async function takePlainReply<Outcome>(
  reply: Reply,
  options: LoopOptions<Outcome>,
): Promise<Outcome | undefined> {
  const { conversation, onPlainReply } = options;
  if (reply.cutOff) {
    conversation.answerOpenCalls("Not run.");
    conversation.append({
      role: "user",
      content: "Your reply was cut off at the output limit. Take a smaller step.",
    });
    return undefined;
  }
  const outcome = await onPlainReply?.(reply.message.content ?? "");
  if (outcome === undefined) {
    conversation.append({
      role: "user",
      content: "Words alone change nothing. Call a tool, and end with finish or give_up.",
    });
  }
  return outcome;
}
