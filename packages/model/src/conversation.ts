import type { Redactor } from "@regreen/redact";
import type { Message } from "./types.ts";

/** A history that only grows, so that prompt caches hit. Secrets are masked on the way in. */
export class Conversation {
  readonly messages: Message[];
  readonly #redactor: Redactor;
  readonly #onAppend: (message: Message) => void;

  constructor(earlier: Message[], redactor: Redactor, onAppend: (message: Message) => void = () => {}) {
    this.messages = [...earlier];
    this.#redactor = redactor;
    this.#onAppend = onAppend;
    this.answerOpenCalls("Not finished: the work was interrupted here.");
  }

  append(message: Message): void {
    const masked =
      message.role === "assistant" ? message : { ...message, content: this.#redactor.text(message.content) };
    this.messages.push(masked);
    this.#onAppend(masked);
  }

  /** Steers the model back to its task. */
  remind(content: string): void {
    this.append({ role: "user", content, reminder: true });
  }

  /** Servers reject a history in which a tool call has no reply. */
  answerOpenCalls(content: string): void {
    const position = this.messages.findLastIndex(({ role }) => role === "assistant");
    const last = this.messages[position];
    if (last?.role !== "assistant") return;
    const replies = this.messages.slice(position + 1).filter((message) => message.role === "tool");
    const answered = new Set(replies.map((reply) => reply.tool_call_id));
    for (const { id } of last.tool_calls ?? []) {
      if (!answered.has(id)) this.append({ role: "tool", tool_call_id: id, content });
    }
  }
}
