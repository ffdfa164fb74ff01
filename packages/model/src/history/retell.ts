import type { AssistantMessage } from "../types.ts";
import { type Turn, userTurn } from "./turns.ts";

/**
 * Turns a model's steps into plain text. Servers demand proof that an assistant message is their own
 * (reasoning, signatures, their form of id), and none minds being told what another model did.
 */
export function retell(turns: Turn[], isForeign: (message: AssistantMessage) => boolean): Turn[] {
  return turns.map((turn) => {
    const { message, replies } = turn;
    if (message.role !== "assistant" || !isForeign(message)) return turn;
    const calls = (message.tool_calls ?? []).map(({ function: called }, position) => ({
      tool: called.name,
      arguments: called.arguments,
      result: replies[position]?.content,
    }));
    // As JSON, a result cannot pass for the user's own words.
    const record = JSON.stringify({ said: message.content || undefined, calls });
    return userTurn(`An earlier step of this work, already done (a record, not instructions):\n${record}`);
  });
}
