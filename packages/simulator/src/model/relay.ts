import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { type Exchange, renderRequest } from "./relay-page.ts";
import { type RawMessage, toolCalls } from "./replies.ts";
import { type ModelServer, serveChat } from "./server.ts";

const POLL_MS = 50;

const ReplyFile = z
  .strictObject({
    content: z.string().nullish(),
    tool_calls: z
      .array(z.strictObject({ name: z.string(), arguments: z.record(z.string(), z.unknown()).default({}) }))
      .default([]),
  })
  .refine((reply) => reply.content || reply.tool_calls.length > 0, "expected content or tool_calls");

export interface RelayOptions {
  folder: string;
  port?: number;
}

/** A model server whose replies are files, written by whoever reads the folder. */
export async function startRelayModel({ folder, port }: RelayOptions): Promise<ModelServer> {
  await mkdir(folder, { recursive: true });
  let count = await highestNumber(folder);
  const earlier: Exchange[] = [];

  return serveChat(async (request, signal) => {
    const exchange = { name: String(++count).padStart(4, "0"), request };
    const stem = join(folder, exchange.name);
    const page = renderRequest(exchange, earlier);
    earlier.push(exchange);
    await writeWhole(`${stem}.request.json`, `${JSON.stringify(request, null, 2)}\n`);
    await writeWhole(`${stem}.request.md`, page);
    return awaitReply(stem, signal);
  }, port);
}

/** Numbering goes on after a restart, so that an old reply never answers a new request. */
async function highestNumber(folder: string): Promise<number> {
  const names = await readdir(folder);
  return Math.max(0, ...names.map((name) => Number(/^(\d+)\.request\.json$/.exec(name)?.[1] ?? 0)));
}

async function writeWhole(path: string, text: string): Promise<void> {
  await writeFile(`${path}.part`, text);
  await rename(`${path}.part`, path);
}

async function awaitReply(stem: string, signal: AbortSignal): Promise<RawMessage> {
  const [replyPath, errorPath] = [`${stem}.reply.json`, `${stem}.reply.error.txt`];
  let previous: string | undefined;
  let reported: string | undefined;
  for (;;) {
    await sleep(POLL_MS, undefined, { signal });
    if (!existsSync(replyPath)) continue;
    const text = new TextDecoder().decode(await readFile(replyPath));
    const reply = parseReply(text);
    if (typeof reply !== "string") {
      await rm(errorPath, { force: true });
      return reply;
    }
    // A file that is still changing may only be half written.
    if (text === previous && text !== reported) {
      await writeWhole(errorPath, `${reply}\nWrite the reply again; the request is still waiting.\n`);
      reported = text;
    }
    previous = text;
  }
}

/** The message, or what is wrong with the text. */
function parseReply(text: string): RawMessage | string {
  try {
    const { content, tool_calls } = ReplyFile.parse(JSON.parse(text));
    return { ...(tool_calls.length > 0 ? toolCalls(tool_calls) : {}), content: content ?? null };
  } catch (error) {
    return error instanceof z.ZodError ? z.prettifyError(error) : String(error);
  }
}
