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
  /** The endpoint that wrote this; no other is sent the message as it is. */
  writtenBy?: string;
  [extra: string]: unknown;
}

export interface PromptMessage {
  role: "system" | "user";
  content: string;
  /** It only steers the model back, so compaction does not take it for the task. */
  reminder?: true;
}

export interface ToolMessage {
  role: "tool";
  tool_call_id: string;
  content: string;
}

export type Message = PromptMessage | ToolMessage | AssistantMessage;

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: Record<string, unknown>;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** The part of the input that the server had in its cache. */
  cachedTokens?: number;
}

export interface Reply {
  message: AssistantMessage;
  /** The reply hit the output limit, so its calls may be incomplete. */
  cutOff: boolean;
  /** Absent when the server does not say. */
  usage?: Usage;
  /** Stands in for an absent `usage` in budgets. */
  estimatedUsage?: Usage;
  /** Absent when the endpoint has no prices. */
  cost?: number;
}

export interface Model {
  readonly name: string;
  complete(messages: Message[], tools: ToolDefinition[], signal: AbortSignal): Promise<Reply>;
}

export type Role = "diagnose" | "repair" | "review";
export type Models = Record<Role, Model>;

export interface Embedder {
  /** Vectors can be compared only with those made under the same name. */
  readonly name: string;
  embed(texts: string[], signal: AbortSignal): Promise<Float32Array[]>;
}

/** An `outage` may pass by itself; the others need the operator. */
export type ModelErrorKind = "outage" | "no-balance" | "refused";

/** The model's server gave no usable answer, after any retries. */
export class ModelError extends Error {
  override name = "ModelError";
  readonly kind: ModelErrorKind;
  /** How long the server asked to be left alone. */
  readonly retryAfterSeconds: number | undefined;

  constructor(message: string, kind: ModelErrorKind = "outage", retryAfterSeconds?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}
