import type { Redactor } from "@regreen/redact";
import OpenAI from "openai";
import { Agent, fetch } from "undici";
import {
  type AssistantMessage,
  type Message,
  type Model,
  ModelError,
  type Reply,
  type ToolDefinition,
} from "./types.ts";

export interface Endpoint {
  model: string;
  baseUrl: string | undefined;
  apiKey: string | undefined;
}

/** A model behind OpenAI's Chat Completions interface. */
export class ChatModel implements Model {
  readonly name: string;
  readonly #client: OpenAI;
  readonly #redactor: Redactor;

  constructor({ model, baseUrl, apiKey }: Endpoint, redactor: Redactor) {
    this.name = model;
    this.#redactor = redactor;
    this.#client = new OpenAI({
      baseURL: baseUrl ?? null,
      apiKey: apiKey ?? "none",
      timeout: 30 * 60_000,
      // Node's own fetch gives up on a reply after five minutes, which a local model can need.
      fetch: fetch as unknown as typeof globalThis.fetch,
      fetchOptions: { dispatcher: new Agent({ headersTimeout: 0, bodyTimeout: 0 }) } as never,
    });
  }

  async complete(messages: Message[], tools: ToolDefinition[], signal: AbortSignal): Promise<Reply> {
    const request = {
      model: this.name,
      messages: messages as OpenAI.ChatCompletionMessageParam[],
      ...(tools.length > 0 && {
        tools: tools.map((tool) => ({ type: "function" as const, function: tool })),
      }),
    };
    const { choices, usage } = await this.#client.chat.completions
      .create(request, { signal })
      .catch((error: Error) => {
        signal.throwIfAborted();
        throw new ModelError(this.#redactor.text(`The model ${this.name} did not answer: ${error.message}`));
      });
    const choice = choices?.[0];
    if (!choice?.message) throw new ModelError(`The model ${this.name} sent a reply with no message.`);
    return {
      message: choice.message as unknown as AssistantMessage,
      cutOff: choice.finish_reason === "length",
      usage: usage && { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens },
    };
  }
}
