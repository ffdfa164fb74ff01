import type { AssistantMessage, Message, PromptMessage, ToolMessage } from "../types.ts";

/** What is kept or left out as one: a message and, for each of its calls in order, the reply. */
export interface Turn {
  message: PromptMessage | AssistantMessage;
  replies: ToolMessage[];
}

const LOST = "This part of the record was lost.";

export function userTurn(content: string): Turn {
  return { message: { role: "user", content, reminder: true }, replies: [] };
}

/** Groups a history, and mends what a lost line leaves: a call with no reply, a reply with no call. */
export function toTurns(messages: Message[]): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    if (message.role === "tool") turns.at(-1)?.replies.push(message);
    else turns.push({ message, replies: [] });
  }
  return turns.map(withOneReplyPerCall);
}

function withOneReplyPerCall({ message, replies }: Turn): Turn {
  const calls = message.role === "assistant" ? (message.tool_calls ?? []) : [];
  const replyTo = (id: string): ToolMessage =>
    replies.find((reply) => reply.tool_call_id === id) ?? { role: "tool", tool_call_id: id, content: LOST };
  return { message, replies: calls.map(({ id }) => replyTo(id)) };
}

/** Many chat templates demand that the two sides take turns, and that the user begins. */
export function toMessages(turns: Turn[]): Message[] {
  const messages: Message[] = [];
  for (const { message, replies } of turns) {
    const previous = messages.at(-1);
    if (message.role === "assistant") {
      if (previous?.role !== "user" && previous?.role !== "tool")
        messages.push({ role: "user", content: LOST });
      messages.push(message, ...replies);
    } else if (previous?.role === message.role) {
      previous.content += `\n\n${message.content}`;
    } else {
      messages.push({ role: message.role, content: message.content });
    }
  }
  return messages;
}
