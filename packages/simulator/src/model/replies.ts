import { randomBytes } from "node:crypto";
import type { ChatRequest, ToolCall } from "./request.ts";

/** An assistant's message as it goes on the wire. Further fields, such as reasoning, are passed on. */
export interface RawMessage {
  content?: string | null;
  tool_calls?: ToolCall[];
  /** Replaces `stop` or `tool_calls`, for instance with `length`. */
  finish_reason?: string;
  [field: string]: unknown;
}

export class HttpError {
  readonly status: number;
  readonly body: unknown;
  readonly headers: Record<string, string>;

  constructor(status: number, body: unknown, headers: Record<string, string>) {
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

export type Answer = RawMessage | HttpError;
export type Reply = Answer | ((request: ChatRequest) => Answer | Promise<Answer>);

export interface Call {
  name: string;
  /** A string is sent as it is, so that it can be broken JSON. */
  arguments?: unknown;
}

export function say(text: string): RawMessage {
  return { content: text };
}

export function toolCall(name: string, args: unknown = {}): RawMessage {
  return toolCalls([{ name, arguments: args }]);
}

export function toolCalls(calls: Call[]): RawMessage {
  return {
    content: null,
    tool_calls: calls.map(({ name, arguments: args = {} }) => ({
      id: `call_${randomBytes(12).toString("hex")}`,
      type: "function",
      function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
    })),
  };
}

/** A string as `body` becomes the message of an error in OpenAI's shape. */
export function httpError(
  status: number,
  body: unknown = `Scripted error ${status}.`,
  headers: Record<string, string> = {},
): HttpError {
  if (typeof body !== "string") return new HttpError(status, body, headers);
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  return new HttpError(status, { error: { message: body, type, param: null, code: null } }, headers);
}
