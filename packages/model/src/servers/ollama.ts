import { z } from "zod";
import { nameOf, TooLong } from "./failures.ts";
import type { Server } from "./server.ts";

export const OLLAMA_FINGERPRINT = "fp_ollama";
/** Our count of tokens is an estimate, and the answer needs room too. */
const MARGIN = 1.25;

const LoadedModels = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});

/**
 * Ollama cuts a long history without a word, the task first, and its window is often small. This throws
 * what other servers would have said, so that an answer to half a question is never used.
 */
export async function rejectIfTruncated(
  server: Server,
  sentTokens: number,
  signal: AbortSignal,
): Promise<void> {
  const window = await windowOf(server, signal);
  const needed = Math.ceil(sentTokens * MARGIN);
  if (window === undefined || needed <= window) return;
  throw new TooLong(
    `${nameOf(server.endpoint)} is loaded with a window of ${window} tokens, and the task needs about ${needed}. Start Ollama with OLLAMA_CONTEXT_LENGTH=32768 or more.`,
    window,
  );
}

/** Undefined behind a gateway that passes on only the OpenAI routes. */
async function windowOf(server: Server, signal: AbortSignal): Promise<number | undefined> {
  const { baseUrl, model } = server.endpoint;
  const path = new URL("../api/ps", baseUrl.replace(/\/?$/, "/")).href;
  const answer = await server.request({ method: "get", path, signal }).catch(() => signal.throwIfAborted());
  const loaded = LoadedModels.safeParse(answer).data?.models;
  return loaded?.find(({ name }) => name === model || name === `${model}:latest`)?.context_length;
}
