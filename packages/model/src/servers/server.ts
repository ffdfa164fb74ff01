import { setTimeout as sleep } from "node:timers/promises";
import type { ModelOptions } from "@regreen/config";
import type { Redactor } from "@regreen/redact";
import pRetry from "p-retry";
import { z } from "zod";
import type { Endpoint } from "../endpoints.ts";
import { ModelError } from "../types.ts";
import type { Client, ServerRequest } from "./client.ts";
import { type Failure, toModelError } from "./failures.ts";

/** The waits double, so together they come to just under `retrySeconds`. */
const RETRIES = 4;

/** Gateways send some errors with status 200, and the real status as the code. */
const ErrorInAnswer = z.object({
  error: z.union([z.string().min(1), z.looseObject({ message: z.string() })]),
});

type Patience = Pick<ModelOptions, "retrySeconds" | "retryAfterSeconds">;

/** An endpoint's server. Outages are waited out, and every failure becomes a ModelError. */
export class Server {
  readonly endpoint: Endpoint;
  readonly #redactor: Redactor;
  readonly #patience: Patience;
  #client: Promise<Client> | undefined;

  constructor(endpoint: Endpoint, redactor: Redactor, patience: Patience) {
    this.endpoint = endpoint;
    this.#redactor = redactor;
    this.#patience = patience;
  }

  /** `read` may throw an outage too, which is then retried like any other. */
  post<Result>(
    path: string,
    body: object,
    signal: AbortSignal,
    read: (answer: unknown) => Result,
  ): Promise<Result> {
    const request: ServerRequest = { method: "post", path, body, signal };
    return retryOutages(async () => read(await this.request(request)), this.#patience, signal);
  }

  async request(request: ServerRequest): Promise<unknown> {
    // The library is large, and a recipe never needs it.
    this.#client ??= import("./client.ts").then(({ createClient }) => createClient(this.endpoint));
    const result = await (await this.#client)(request);
    if ("failure" in result) throw this.error(result.failure);
    const error = ErrorInAnswer.safeParse(result.answer).data?.error;
    if (error === undefined) return result.answer;
    const code = typeof error === "object" ? Number(error.code) : Number.NaN;
    throw this.error({ status: code >= 400 && code < 600 ? code : undefined, body: error });
  }

  parse<Schema extends z.ZodType>(schema: Schema, answer: unknown): z.output<Schema> {
    const parsed = schema.safeParse(answer);
    if (parsed.success) return parsed.data;
    throw this.error({ status: 200, body: "the answer is not that of an OpenAI-compatible server" });
  }

  error(failure: Failure): ModelError {
    return toModelError(failure, this.endpoint, this.#redactor);
  }
}

function retryOutages<Result>(
  attempt: () => Promise<Result>,
  { retrySeconds, retryAfterSeconds }: Patience,
  signal: AbortSignal,
): Promise<Result> {
  let askedInAll = 0;
  // Counted from the first failure, since a long reply may break off after minutes.
  let firstFailure: number | undefined;
  return pRetry(attempt, {
    signal,
    retries: retrySeconds > 0 ? RETRIES : 0,
    minTimeout: (retrySeconds * 1000) / 2 ** RETRIES,
    async shouldRetry({ error, retryDelay }): Promise<boolean> {
      if (!(error instanceof ModelError) || error.kind !== "outage") return false;
      const now = performance.now() / 1000;
      firstFailure ??= now;
      const asked = error.retryAfterSeconds;
      if (asked === undefined) return now - firstFailure < retrySeconds + askedInAll;
      askedInAll += asked;
      if (askedInAll > retryAfterSeconds) return false;
      const rest = Math.max(0, asked * 1000 - retryDelay);
      await sleep(rest, undefined, { signal }).catch(() => signal.throwIfAborted());
      return true;
    },
  });
}
