import { randomUUID } from "node:crypto";
import type { ToolCall } from "../types.ts";

/** Mistral's models take no other length. */
const ID_LENGTH = 9;

/** A call as servers really send it: any part may be missing, and the arguments may be an object. */
export interface RawCall {
  id?: unknown;
  function?: { name?: unknown; arguments?: unknown } | null | undefined;
}

/** Gives each call an id of its own, a name and arguments as text. All other fields stay. */
export function completeCalls(calls: RawCall[]): ToolCall[] {
  const taken = new Set<string>();
  return calls.map((call) => {
    const id = typeof call.id === "string" && call.id && !taken.has(call.id) ? call.id : newCallId();
    taken.add(id);
    const given = call.function?.arguments ?? {};
    const name = String(call.function?.name || "unnamed");
    const text = typeof given === "string" ? given : JSON.stringify(given);
    return { ...call, id, type: "function", function: { ...call.function, name, arguments: text } };
  });
}

function newCallId(): string {
  return randomUUID().replaceAll("-", "").slice(0, ID_LENGTH);
}
