import { type Config, findRepo } from "@regreen/config";
import { hmacSignature, signaturesMatch } from "@regreen/protocol";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import type { EventQueue, NewEvent } from "../store/event-queue.ts";
import { isRead, readGitHubNotice } from "./github-notices.ts";

/** GitHub sends nothing larger. */
const MAX_BODY_BYTES = 25 * 1024 * 1024;

const Envelope = z.object({
  action: z.string().optional(),
  repository: z.object({ full_name: z.string() }).optional(),
});

export interface WebhookOptions {
  config: Config;
  queue: EventQueue;
  secret: string | undefined;
}

export function refuse(
  context: Context,
  status: ContentfulStatusCode,
  code: string,
  message: string,
): Response {
  return context.json({ error: { code, message } }, status);
}

/** Verifies, stores, and only then answers 202. */
export function githubWebhook({ config, queue, secret }: WebhookOptions): Hono {
  const sizeLimit = bodyLimit({
    maxSize: MAX_BODY_BYTES,
    onError: (context) => refuse(context, 413, "too-large", "The body is larger than 25 MB."),
  });
  return new Hono().post("/", sizeLimit, async (context) => {
    if (!secret)
      return refuse(
        context,
        401,
        "no-secret",
        "GITHUB_WEBHOOK_SECRET is not set, so no webhook is accepted.",
      );
    const signature = context.req.header("x-hub-signature-256");
    if (!signature)
      return refuse(context, 401, "unsigned", "X-Hub-Signature-256 is missing. Give the webhook a secret.");
    const body = Buffer.from(await context.req.arrayBuffer());
    if (!signaturesMatch(hmacSignature(secret, body), signature)) {
      return refuse(
        context,
        401,
        "bad-signature",
        "The signature does not match. The webhook's secret must equal GITHUB_WEBHOOK_SECRET.",
      );
    }

    const delivery = context.req.header("x-github-delivery");
    const name = context.req.header("x-github-event");
    if (!delivery || !name)
      return refuse(context, 400, "missing-header", "X-GitHub-Delivery and X-GitHub-Event are required.");
    let event: NewEvent;
    try {
      event = toEvent(config, name, decode(body, context.req.header("content-type")));
    } catch (error) {
      const fault = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
      return refuse(context, 400, "malformed", `The body is not a ${name} payload: ${fault}`);
    }
    const fresh = await queue.add({ ...event, delivery });
    return context.json(
      { status: fresh ? (event.happening ? "queued" : "ignored") : "duplicate", reason: event.note },
      202,
    );
  });
}

function decode(body: Buffer, contentType: string | undefined): unknown {
  const text = new TextDecoder().decode(body);
  if (!contentType?.toLowerCase().startsWith("application/x-www-form-urlencoded")) return JSON.parse(text);
  const payload = new URLSearchParams(text).get("payload");
  if (payload === null) throw new Error("the form has no payload field");
  return JSON.parse(payload);
}

function toEvent(config: Config, name: string, payload: unknown): NewEvent {
  const { action, repository } = Envelope.parse(payload);
  if (!isRead(name))
    return { repo: repository?.full_name ?? "", note: `ignored: Regreen has no use for ${name} events` };
  if (!repository) throw new Error("it names no repository");
  const repo = findRepo(config, repository.full_name)?.name;
  if (!repo)
    return {
      repo: repository.full_name,
      note: `unlisted: ${repository.full_name} is not under repos in regreen.yml`,
    };
  const notice = readGitHubNotice(name, action, payload, repo);
  return typeof notice === "string" ? { repo, note: `ignored: ${notice}` } : { repo, ...notice };
}
