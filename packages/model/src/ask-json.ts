import { jsonrepair } from "jsonrepair";
import { z } from "zod";
import type { Budget } from "./budget.ts";
import type { Conversation } from "./conversation.ts";
import type { Model } from "./types.ts";

export interface JsonQuestion<Schema extends z.ZodType> {
  model: Model;
  /** Ends with the question. */
  conversation: Conversation;
  schema: Schema;
  budget: Budget;
  signal: AbortSignal;
}

/** No JSON mode works on every server, so this asks in words, and once more if the answer is unusable. */
export async function askJson<Schema extends z.ZodType>(
  question: JsonQuestion<Schema>,
): Promise<z.output<Schema> | undefined> {
  const { model, conversation, schema, budget, signal } = question;
  for (let tries = 0; tries < 2; tries++) {
    const reply = await model.complete(conversation.messages, [], signal);
    budget.chargeReply(reply);
    const answer = schema.safeParse(findJsonObject(reply.message.content ?? ""));
    if (answer.success) return answer.data;
    conversation.append(reply.message);
    conversation.answerOpenCalls("There are no tools here.");
    conversation.append({
      role: "user",
      content: `That is not the JSON object that was asked for.\n${z.prettifyError(answer.error)}\nReply with the object alone.`,
    });
  }
  return undefined;
}

/** The object in a reply that may have thinking, prose or a code fence around it. */
export function findJsonObject(reply: string): unknown {
  const text = reply.split("</think>").at(-1) ?? "";
  const start = text.search(/\{\s*["'\w]+\s*:/);
  if (start === -1) return undefined;
  const end = text.lastIndexOf("}");
  try {
    return JSON.parse(jsonrepair(text.slice(start, end > start ? end + 1 : undefined)));
  } catch {
    return undefined;
  }
}
