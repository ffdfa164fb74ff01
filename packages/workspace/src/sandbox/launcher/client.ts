import { addAbortListener } from "node:events";
import type { LauncherReply, LauncherRequest } from "./messages.ts";

let lastId = 0;
const waiting = new Map<number, (reply: LauncherReply) => void>();

function dispatch(reply: LauncherReply): void {
  waiting.get(reply.id)?.(reply);
}

/** The agent's side of the channel. It listens only during calls, since a listener keeps a process alive. */
export async function askLauncher(
  request: LauncherRequest,
  onOutput?: (text: string) => void,
  kill?: AbortSignal,
): Promise<number> {
  const id = ++lastId;
  const { promise, resolve, reject } = Promise.withResolvers<number>();
  if (waiting.size === 0) process.on("message", dispatch);
  waiting.set(id, (reply) => {
    if ("output" in reply) onOutput?.(reply.output);
    else if ("error" in reply) reject(new Error(reply.error));
    else resolve(reply.result);
  });
  process.send?.({ id, request }, (error: Error | null) => error && reject(error));
  using _kill = kill && addAbortListener(kill, () => askLauncher({ op: "kill", call: id }).catch(reject));
  return await promise.finally(() => {
    waiting.delete(id);
    if (waiting.size === 0) process.off("message", dispatch);
  });
}
