import type { Budget } from "./budget.ts";
import type { Conversation } from "./conversation.ts";
import { RepeatWatch } from "./repeats.ts";
import { withoutThinking } from "./reply-text.ts";
import { takeReply } from "./take-reply.ts";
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
  const { tools, budget } = options;
  const definitions = tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
  const repeats = new RepeatWatch();
  let idleReplies = 0;
  while (true) {
    const reply = await takeReply(options, definitions);
    if ("exhausted" in reply) return { stopped: "budget", reason: reply.exhausted };

    const calls = reply.cutOff ? [] : (reply.message.tool_calls ?? []);
    const outcome = await budget.timed(() =>
      calls.length > 0 ? runCalls(calls, repeats, options) : takePlainReply(reply, options),
    );
    if (outcome !== undefined) return { outcome };
    if (repeats.stuck) return { stopped: "model-stopped", reason: repeats.stuck };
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
  repeats: RepeatWatch,
  options: LoopOptions<Outcome>,
): Promise<Outcome | undefined> {
  const { conversation, tools, budget, signal } = options;
  let outcome: Outcome | undefined;
  for (const call of calls) {
    if (outcome !== undefined || repeats.stuck || budget.exhausted()) break;
    signal.throwIfAborted();
    budget.chargeToolCall();
    const result = await invoke(call, tools);
    const warning = repeats.observe(call, result);
    const content = warning ? `${result.text}\n\n${warning}` : result.text;
    conversation.append({ role: "tool", tool_call_id: call.id, content });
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
    failed: true,
  };
}

async function takePlainReply<Outcome>(
  reply: Reply,
  options: LoopOptions<Outcome>,
): Promise<Outcome | undefined> {
  const { conversation, onPlainReply } = options;
  if (reply.cutOff) {
    conversation.answerOpenCalls("Not run.");
    conversation.remind("Your reply was cut off at the output limit. Take a smaller step.");
    return undefined;
  }
  const outcome = await onPlainReply?.(withoutThinking(reply.message.content ?? ""));
  if (outcome === undefined) {
    conversation.remind("Words alone change nothing. Call a tool, and end with finish or give_up.");
  }
  return outcome;
}
