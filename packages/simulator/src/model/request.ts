import { z } from "zod";

const ToolCall = z.looseObject({
  id: z.string(),
  type: z.literal("function"),
  function: z.looseObject({ name: z.string(), arguments: z.string() }),
});
export type ToolCall = z.infer<typeof ToolCall>;

const Message = z.looseObject({
  role: z.enum(["system", "developer", "user", "assistant", "tool"]),
  content: z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]).nullish(),
  tool_calls: z.array(ToolCall).min(1).optional(),
  tool_call_id: z.string().optional(),
});
export type Message = z.infer<typeof Message>;

const Tool = z.looseObject({
  type: z.literal("function"),
  function: z.looseObject({
    name: z.string().regex(/^[\w-]{1,64}$/),
    description: z.string().optional(),
    parameters: z.unknown().optional(),
  }),
});

export const ChatRequest = z.looseObject({
  model: z.string(),
  messages: z.array(Message).min(1),
  tools: z.array(Tool).min(1).optional(),
  stream: z.boolean().nullish(),
  stream_options: z.looseObject({ include_usage: z.boolean().optional() }).nullish(),
});
export type ChatRequest = z.infer<typeof ChatRequest>;

export function textOf({ content }: Message): string {
  if (typeof content === "string") return content;
  return (content ?? []).map((part) => part.text ?? "").join("");
}

/** Why OpenAI would refuse this history, if it would. */
export function historyFault(messages: Message[]): string | undefined {
  let unanswered = new Set<string>();
  for (const [index, message] of messages.entries()) {
    if (message.role !== "tool" && unanswered.size > 0) break;
    if (message.content == null && !message.tool_calls) return `messages[${index}] has no 'content'.`;
    if (message.role !== "tool") unanswered = new Set(message.tool_calls?.map((call) => call.id));
    else if (!unanswered.delete(message.tool_call_id ?? "")) {
      return `messages[${index}] has role 'tool', but answers none of the preceding 'tool_calls'.`;
    }
  }
  if (unanswered.size === 0) return undefined;
  return `Each of an assistant's 'tool_calls' needs a tool message next. Unanswered: ${[...unanswered].join(", ")}`;
}
