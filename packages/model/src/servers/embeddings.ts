import { z } from "zod";
import { clipToTokens } from "../history/tokens.ts";
import type { Server } from "./server.ts";

/** Gemini takes at most 100 texts in a request, and 2,048 tokens in a text. */
const BATCH_SIZE = 100;
const MAX_TOKENS = 1500;

const Embeddings = z.object({
  // Gemini leaves out an index of 0.
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.number()).min(1) })),
});

/** One vector for each text, in the same order. */
export async function embed(server: Server, texts: string[], signal: AbortSignal): Promise<Float32Array[]> {
  const vectors: Float32Array[] = [];
  for (let start = 0; start < texts.length; start += BATCH_SIZE)
    vectors.push(...(await embedBatch(server, texts.slice(start, start + BATCH_SIZE), signal)));
  return vectors;
}

async function embedBatch(server: Server, texts: string[], signal: AbortSignal): Promise<Float32Array[]> {
  const { model, body } = server.endpoint;
  // Servers refuse an empty text.
  const input = texts.map((text) => clipToTokens(text, MAX_TOKENS) || " ");
  const { data } = await server.post("/embeddings", { ...body, model, input }, signal, (answer) =>
    server.parse(Embeddings, answer),
  );
  if (data.length !== texts.length)
    throw server.error({ status: 200, body: `${data.length} vectors came back for ${texts.length} texts` });
  return data
    .toSorted((left, right) => left.index - right.index)
    .map(({ embedding }) => Float32Array.from(embedding));
}
