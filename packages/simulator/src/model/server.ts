import { Hono } from "hono";
import { z } from "zod";
import { listen } from "../listen.ts";
import { completion } from "./completion.ts";
import { type Answer, HttpError, httpError } from "./replies.ts";
import { ChatRequest, historyFault } from "./request.ts";

export interface ModelServer extends AsyncDisposable {
  /** Ends in `/v1`. */
  url: string;
  close(): Promise<void>;
}

/** `signal` fires when the caller hangs up. */
type Respond = (request: ChatRequest, signal: AbortSignal) => Promise<Answer>;

export async function serveChat(respond: Respond, port?: number): Promise<ModelServer> {
  const app = new Hono();
  app.get("/v1/models", (c) =>
    c.json({
      object: "list",
      data: [{ id: "simulated", object: "model", created: 0, owned_by: "simulator" }],
    }),
  );
  app.post("/v1/chat/completions", async (c) => {
    const parsed = ChatRequest.safeParse(await c.req.json().catch(() => undefined));
    if (!parsed.success) return failure(httpError(400, z.prettifyError(parsed.error)));
    const fault = historyFault(parsed.data.messages);
    const answer = fault ? httpError(400, fault) : await respond(parsed.data, c.req.raw.signal);
    return answer instanceof HttpError ? failure(answer) : completion(parsed.data, answer);
  });
  app.notFound((c) => failure(httpError(404, `Invalid URL (${c.req.method} ${c.req.path})`)));
  // Clients retry a 5xx, which would hide a script's own mistake.
  app.onError((error) => failure(httpError(400, `The simulated model failed: ${error.message}`)));

  const { origin, close } = await listen((request) => app.fetch(request), port);
  return { url: `${origin}/v1`, close, [Symbol.asyncDispose]: close };
}

function failure({ status, body, headers }: HttpError): Response {
  return Response.json(body, { status, headers });
}
