import { z } from "zod";
import type { AssistantMessage, Message, Reply, ToolDefinition } from "../types.ts";
import { completeCalls } from "./calls.ts";
import type { Server } from "./server.ts";

const Item = z.looseObject({
  type: z.string(),
  content: z.array(z.looseObject({ text: z.string().optional(), refusal: z.string().optional() })).nullish(),
});
type Item = z.infer<typeof Item>;

const ResponseBody = z.object({
  status: z.string().nullish(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(Item),
  usage: z
    .object({
      input_tokens: z.number().positive(),
      output_tokens: z.number().min(0),
      input_tokens_details: z.object({ cached_tokens: z.number().min(0).nullish() }).nullish(),
    })
    .optional()
    .catch(undefined),
});

/** One call to Responses. Nothing is stored on the server, so reasoning travels with the history, encrypted. */
export async function completeResponse(
  server: Server,
  history: Message[],
  tools: ToolDefinition[],
  signal: AbortSignal,
): Promise<Reply> {
  const body = {
    store: false,
    ...server.endpoint.body,
    model: server.endpoint.model,
    input: history.flatMap(toItems),
    // Strict is the default here, and would make every optional argument required.
    ...(tools.length > 0 && { tools: tools.map((tool) => ({ type: "function", ...tool, strict: false })) }),
    stream: undefined,
  };
  const response = await server.post("/responses", body, signal, (answer) =>
    server.parse(ResponseBody, answer),
  );
  if (response.incomplete_details?.reason === "content_filter")
    throw server.error({ status: 200, body: "its content filter held the reply back" });
  const { usage } = response;
  const cachedTokens = usage?.input_tokens_details?.cached_tokens;
  return {
    message: toMessage(response.output),
    cutOff: response.status === "incomplete",
    usage: usage && {
      inputTokens: usage.input_tokens,
      outputTokens: usage.output_tokens,
      ...(cachedTokens && { cachedTokens }),
    },
  };
}

function toMessage(output: Item[]): AssistantMessage {
  const parts = output.filter(({ type }) => type === "message").flatMap(({ content }) => content ?? []);
  const callItems = output.filter(({ type }) => type === "function_call");
  const calls = completeCalls(
    callItems.map((item) => ({ id: item.call_id, function: { name: item.name, arguments: item.arguments } })),
  );
  const idsKept = calls.every(({ id }, position) => id === callItems[position]?.call_id);
  return {
    role: "assistant",
    content: parts.map(({ text, refusal }) => text ?? refusal ?? "").join("\n") || null,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(idsKept && canBeSentBack(output) && { responseItems: output }),
  };
}

/** Reasoning is refused without its encrypted content, or without the item that it led to. */
function canBeSentBack(output: Item[]): boolean {
  const last = output.at(-1);
  if (!last || last.type === "reasoning") return false;
  return output.every((item) => item.type !== "reasoning" || item.encrypted_content);
}

function toItems(message: Message): object[] {
  if (message.role === "tool")
    return [{ type: "function_call_output", call_id: message.tool_call_id, output: message.content }];
  if (message.role !== "assistant") return [message];
  if (Array.isArray(message.responseItems)) return message.responseItems;
  const said = message.content ? [{ role: "assistant", content: message.content }] : [];
  const calls = (message.tool_calls ?? []).map(({ id, function: called }) => ({
    type: "function_call",
    call_id: id,
    name: called.name,
    arguments: called.arguments,
  }));
  return [...said, ...calls];
}
