import { randomUUID } from "node:crypto";
import type { RawMessage } from "./replies.ts";
import type { ChatRequest } from "./request.ts";

const CHARACTERS_PER_TOKEN = 4;

/** Wraps a message as a completion, plain or streamed as the request asks. */
export function completion(request: ChatRequest, reply: RawMessage): Response {
  const { finish_reason = reply.tool_calls ? "tool_calls" : "stop", ...message } = reply;
  const head = {
    id: `chatcmpl-${randomUUID()}`,
    created: Math.floor(Date.now() / 1000),
    model: request.model,
  };
  const usage = estimateUsage(request, message);
  if (!request.stream) {
    const whole = { role: "assistant", content: null, refusal: null, ...message };
    const choices = [{ index: 0, message: whole, logprobs: null, finish_reason }];
    return Response.json({ ...head, object: "chat.completion", choices, usage });
  }
  const chunks: object[] = [
    ...deltas(message).map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    ...(request.stream_options?.include_usage ? [{ choices: [], usage }] : []),
  ];
  const events = chunks.map((chunk) =>
    JSON.stringify({ ...head, object: "chat.completion.chunk", ...chunk }),
  );
  const body = [...events, "[DONE]"].map((data) => `data: ${data}\n\n`).join("");
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

function deltas({ content, tool_calls = [], ...rest }: RawMessage): object[] {
  return [
    { role: "assistant", content: typeof content === "string" ? "" : null, ...rest },
    ...pieces(content ?? "").map((piece) => ({ content: piece })),
    ...tool_calls.flatMap((call, index) => [
      { tool_calls: [{ index, ...call, function: { name: call.function.name, arguments: "" } }] },
      ...pieces(call.function.arguments).map((piece) => ({
        tool_calls: [{ index, function: { arguments: piece } }],
      })),
    ]),
  ];
}

function pieces(text: string): string[] {
  return text.match(/.{1,24}/gsu) ?? [];
}

function estimateUsage({ messages, tools }: ChatRequest, message: RawMessage): Record<string, number> {
  const tokens = (value: unknown): number => Math.ceil(JSON.stringify(value).length / CHARACTERS_PER_TOKEN);
  const [prompt_tokens, completion_tokens] = [tokens({ messages, tools }), tokens(message)];
  return { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens };
}
