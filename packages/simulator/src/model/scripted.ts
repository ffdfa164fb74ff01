import { httpError, type Reply, say } from "./replies.ts";
import type { ChatRequest } from "./request.ts";
import { type ModelServer, serveChat } from "./server.ts";

export interface ScriptedModel extends ModelServer {
  /** Every well-formed request so far. */
  requests: ChatRequest[];
  /** The scripted replies that no request has taken yet. */
  remaining: Reply[];
  /** Queues replies for requests that offer tools. */
  script(...replies: Reply[]): void;
  /** Sets the reply to every request without tools. */
  answer(reply: Reply): void;
}

export async function startScriptedModel(): Promise<ScriptedModel> {
  const requests: ChatRequest[] = [];
  const remaining: Reply[] = [];
  let plainReply: Reply = say("{}");

  const server = await serveChat(async (request) => {
    requests.push(request);
    const reply = request.tools ? remaining.shift() : plainReply;
    if (!reply) return httpError(400, `The script has no reply left for request ${requests.length}.`);
    return typeof reply === "function" ? reply(request) : reply;
  });

  return {
    ...server,
    requests,
    remaining,
    script(...replies: Reply[]): void {
      remaining.push(...replies);
    },
    answer(reply: Reply): void {
      plainReply = reply;
    },
  };
}
