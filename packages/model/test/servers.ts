import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { ModelOptions } from "@regreen/config";
import { createRedactor } from "@regreen/redact";
import { onTestFinished } from "vitest";
import { z } from "zod";
import {
  type Allowance,
  Budget,
  Conversation,
  connectModels,
  defineTool,
  type Message,
  type Model,
  runToolLoop,
  ToolMistake,
} from "../src/index.ts";

// biome-ignore lint/suspicious/noExplicitAny: requests and replies are whatever goes over the wire
export type Json = any;
export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body: Json;
}
/** Returns the vendor's error for a request that it does not accept. */
export type Rule = (body: Json, path: string) => Answer | undefined;

export const SECRET = "opensesame-12345";
export const redactor = createRedactor([SECRET]);
export const never = new AbortController().signal;
export const task: Message[] = [
  { role: "system", content: "Repair it." },
  { role: "user", content: "The task." },
];

/** Answers from the script in order, and repeats its last line. */
export async function serve(script: (Answer | "drop" | "hang")[], ...rules: Rule[]) {
  const requests: { path: string; headers: Json; body: Json; status?: number }[] = [];
  let next = 0;
  const server = createServer(async (request, response) => {
    const path = request.url ?? "";
    const body = request.method === "POST" ? await json(request) : undefined;
    const ruled = [...rules, callsAreAnswered].map((rule) => rule(body, path)).find(Boolean);
    const answer = ruled ?? script[Math.min(next++, script.length - 1)] ?? "drop";
    const status = typeof answer === "string" ? undefined : (answer.status ?? 200);
    requests.push({ path, headers: request.headers, body, status });
    if (answer === "drop") request.socket.destroy();
    if (typeof answer === "string") return;
    response.writeHead(status ?? 200, { "content-type": "application/json", ...answer.headers });
    response.end(typeof answer.body === "string" ? answer.body : JSON.stringify(answer.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const rejected = () => requests.filter(({ status }) => status === 400);
  return { url: `http://127.0.0.1:${(server.address() as Json).port}/v1`, requests, rejected };
}

export function failure(status: number, message: string, extra = {}, headers = {}): Answer {
  return { status, headers, body: { error: { message, ...extra } } };
}

export function reply(message: Json, finish_reason = "stop", extra = {}): Answer {
  const choices = [{ message: { role: "assistant", content: null, ...message }, finish_reason }];
  return { body: { choices, usage: { prompt_tokens: 100, completion_tokens: 10 }, ...extra } };
}

let calls = 0;
export function call(name: string, input: Json = {}, extra = {}) {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  return { id: `call_${++calls}`, type: "function", function: { name, arguments: text }, ...extra };
}
export const say = (content: string) => reply({ content });
export const use = (name: string, input?: Json) => reply({ tool_calls: [call(name, input)] }, "tool_calls");

export const assistants = (body: Json): Json[] =>
  (body?.messages ?? []).filter(({ role }: Json) => role === "assistant");

const callsAreAnswered: Rule = (body) => {
  let open: string[] = [];
  for (const message of [...(body?.messages ?? []), { role: "end" }]) {
    if (message.role === "tool") {
      if (open.shift() !== message.tool_call_id) return failure(400, "A tool message answers no call.");
      continue;
    }
    if (open.length > 0) return failure(400, "tool_calls must be followed by tool messages.");
    open = (message.tool_calls ?? []).map(({ id }: Json) => id);
    if (open.some((id) => !id) || new Set(open).size < open.length) return failure(400, "Bad call id.");
  }
  return undefined;
};

export const openAiChat: Rule = (body) => {
  const known = ["role", "content", "tool_calls", "tool_call_id"];
  for (const message of body.messages) {
    if (Object.keys(message).some((key) => !known.includes(key))) return failure(400, "Unknown parameter.");
    if (message.tool_calls?.length === 0) return failure(400, "Invalid 'tool_calls': empty array.");
    if (message.content === null && !message.tool_calls) return failure(400, "Expected a string, got null.");
  }
  const unsupported = ["max_tokens", "temperature", "stop"].find((field) => field in body);
  return unsupported ? failure(400, `Unsupported parameter: '${unsupported}'.`) : undefined;
};

export const deepSeek: Rule = (body) => {
  if (body.response_format || body.tool_choice) return failure(400, "Unavailable in thinking mode.");
  if (assistants(body).every((message) => "reasoning_content" in message)) return undefined;
  return failure(400, "The `reasoning_content` in the thinking mode must be passed back to the API.");
};

/** By chance, it holds something with the look of a key. */
export const SEALED = "gAAAAB-sk-x7Qm2LpR9vT4wYb8NcZ1hK5d_==";
export const signed = { extra_content: { google: { thought_signature: SEALED } } };
export const geminiError = (code: number, message: string, extra = {}): Answer => ({
  status: code,
  body: [{ error: { code, message, ...extra } }],
});
export const gemini: Rule = (body) => {
  if (body.messages.find(({ role }: Json) => role !== "system").role !== "user")
    return geminiError(400, "A function call turn must come after a user turn.");
  const unsigned = assistants(body).some(
    ({ tool_calls }) => tool_calls && tool_calls[0].extra_content?.google.thought_signature !== SEALED,
  );
  return unsigned ? geminiError(400, "Function call is missing a thought_signature.") : undefined;
};

/** Connects the endpoints, as an ordered list for every role. */
export function connect(endpoints: Json[], options = {}, onFallback?: (error: Error) => void): Model {
  const named = endpoints.map(({ url, requests: _, rejected: __, ...rest }, position) => [
    `e${position}`,
    { model: `model-${position}`, baseUrl: url, ...rest },
  ]);
  const parsed = ModelOptions.parse({ endpoints: Object.fromEntries(named), retrySeconds: 0, ...options });
  return (connectModels({}, redactor, parsed, onFallback) as Json).repair;
}

interface Work {
  earlier?: Message[];
  allowance?: Partial<Allowance>;
  signal?: AbortSignal;
  onMessage?: (message: Message) => void;
}

/** Runs the loop with two tools: `read`, which yields `size` characters, and `finish`. */
export async function work(
  model: Model,
  { earlier = task, allowance, signal = never, onMessage }: Work = {},
) {
  const read: Json[] = [];
  const tools = [
    defineTool({
      name: "read",
      description: "Reads.",
      input: { path: z.string(), size: z.int().optional() },
      async run(input) {
        read.push(input);
        if (input.path === "missing") throw new ToolMistake("No such file.");
        return `text of ${input.path}${".".repeat(input.size ?? 0)}`;
      },
    }),
    defineTool({
      name: "finish",
      description: "Ends.",
      input: {},
      run: async () => ({ text: "", outcome: "done" }),
    }),
  ];
  const conversation = new Conversation(earlier, redactor, onMessage);
  const budget = new Budget({ maxCalls: 100, minutes: 5, ...allowance });
  const end = await runToolLoop<string>({ model, conversation, tools, budget, signal });
  return { end, read, messages: conversation.messages, spent: budget.spent };
}
export const DONE = { outcome: "done" };
