import { z } from "zod";
import { findJsonObjects } from "./reply-text.ts";
import { type Exchange, takeReply } from "./take-reply.ts";

const TRIES = 2;

/** The conversation ends with the question. */
export interface JsonQuestion<Schema extends z.ZodType> extends Exchange {
  schema: Schema;
}

/**
 * No JSON mode works on every server, so this asks in words, and once more if the answer is unusable.
 * Undefined means no answer: the model gave none, or `budget.exhausted()` says why it was not asked.
 */
export async function askJson<Schema extends z.ZodType>(
  question: JsonQuestion<Schema>,
): Promise<z.output<Schema> | undefined> {
  const { conversation, schema } = question;
  for (let tries = 0; tries < TRIES; tries++) {
    const reply = await takeReply(question, []);
    if ("exhausted" in reply) return undefined;
    conversation.answerOpenCalls("There are no tools here.");
    if (reply.cutOff) {
      conversation.remind("Your reply was cut off at the output limit. Reply with a shorter object, alone.");
      continue;
    }
    const answers = findJsonObjects(reply.message.content ?? "").map((object) => schema.safeParse(object));
    const answer = answers.findLast(({ success }) => success) ?? answers.at(-1);
    if (answer?.success) return answer.data;
    const fault = answer ? z.prettifyError(answer.error) : "It holds no JSON object.";
    conversation.remind(
      `That is not the JSON object that was asked for.\n${fault}\nReply with the object alone.`,
    );
  }
  return undefined;
}
