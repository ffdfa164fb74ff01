import { isDeepStrictEqual } from "node:util";
import { type ChatRequest, type Message, textOf } from "./request.ts";

export interface Exchange {
  name: string;
  request: ChatRequest;
}

/** A request as Markdown, less what its conversation's last request already held. */
export function renderRequest({ name, request }: Exchange, earlier: Exchange[]): string {
  const last = earlier.findLast((exchange) => continues(request, exchange.request));
  const news = request.messages.slice(last?.request.messages.length ?? 0);
  const toolsAreNew = request.tools && !isDeepStrictEqual(request.tools, last?.request.tools);
  const sections = [
    `# Request ${name} (${last ? `continues ${last.name}` : "a new conversation"})`,
    ...(toolsAreNew ? ["## Tools", ...(request.tools ?? []).map(renderTool)] : []),
    ...news.map((message) => renderMessage(message, request.messages)),
    ...(request.response_format ? ["## Response format", JSON.stringify(request.response_format)] : []),
    "## Reply",
    `Write ${name}.reply.json: ${request.tools ? TOOL_REPLY : TEXT_REPLY}`,
  ];
  return `${sections.join("\n\n")}\n`;
}

const TEXT_REPLY = '{ "content": "..." }';
const TOOL_REPLY = '{ "content"?: "...", "tool_calls"?: [{ "name": "...", "arguments": { ... } }] }';

function continues({ messages }: ChatRequest, { messages: before }: ChatRequest): boolean {
  return messages.length > before.length && isDeepStrictEqual(messages.slice(0, before.length), before);
}

function renderTool({ function: tool }: NonNullable<ChatRequest["tools"]>[number]): string {
  return `### ${tool.name}\n\n${tool.description ?? ""}\n\nArguments: ${JSON.stringify(tool.parameters ?? {})}`;
}

function renderMessage(message: Message, history: Message[]): string {
  const answered = history
    .flatMap((each) => each.tool_calls ?? [])
    .find(({ id }) => id === message.tool_call_id);
  const calls = (message.tool_calls ?? []).map(
    (call) => `Calls ${call.function.name} ${call.function.arguments}`,
  );
  const heading = answered ? `## Result of ${answered.function.name}` : `## ${message.role}`;
  return [heading, textOf(message), ...calls].filter(Boolean).join("\n\n");
}
