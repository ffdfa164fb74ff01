export interface ToolCall {
  id: string;
  type: "function";
  /** `arguments` is the model's own text, and may be invalid JSON. */
  function: { name: string; arguments: string };
}

/** Kept whole: some servers demand their own extra fields back. */
export interface AssistantMessage {
  role: "assistant";
  content: string | null;
  tool_calls?: ToolCall[];
  [extra: string]: unknown;
}

export type Message =
  | { role: "system" | "user"; content: string }
  | { role: "tool"; tool_call_id: string; content: string }
  | AssistantMessage;

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface Reply {
  message: AssistantMessage;
  /** The reply hit the output limit, so its calls may be incomplete. */
  cutOff: boolean;
  /** Absent when the server does not say. */
  usage?: Usage;
}

export interface Model {
  readonly name: string;
  complete(messages: Message[], tools: ToolDefinition[], signal: AbortSignal): Promise<Reply>;
}

export type Role = "diagnose" | "repair" | "review";
export type Models = Record<Role, Model>;

/** The model's server gave no usable answer, after any retries. */
export class ModelError extends Error {
  override name = "ModelError";
}
