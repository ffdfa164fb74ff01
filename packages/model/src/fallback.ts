import {
  type Message,
  type Model,
  ModelError,
  type ModelErrorKind,
  type Reply,
  type ToolDefinition,
} from "./types.ts";

/** So that each step of a repair does not wait for the same dead server. */
const REST_SECONDS = 300;
/** If one endpoint may come back by itself, waiting is worth it. */
const MOST_HOPEFUL_FIRST: ModelErrorKind[] = ["outage", "no-balance", "refused"];

/** Asks models in their order. One that was down or had no balance goes to the end for a while. */
export class FallbackModel implements Model {
  readonly name: string;
  readonly #models: Model[];
  readonly #onFallback: (error: ModelError) => void;
  readonly #restsUntil = new Map<Model, number>();

  constructor(models: Model[], onFallback: (error: ModelError) => void) {
    this.name = models.map(({ name }) => name).join(" or ");
    this.#models = models;
    this.#onFallback = onFallback;
  }

  async complete(messages: Message[], tools: ToolDefinition[], signal: AbortSignal): Promise<Reply> {
    const errors: ModelError[] = [];
    const order = this.#models.toSorted((left, right) => this.#rank(left) - this.#rank(right));
    for (const model of order) {
      try {
        return await model.complete(messages, tools, signal);
      } catch (error) {
        if (!(error instanceof ModelError)) throw error;
        errors.push(error);
        if (error.kind !== "refused") this.#restsUntil.set(model, Date.now() + REST_SECONDS * 1000);
        if (errors.length < order.length) this.#onFallback(error);
      }
    }
    throw combined(errors);
  }

  #rank(model: Model): number {
    return (this.#restsUntil.get(model) ?? 0) > Date.now() ? 1 : 0;
  }
}

function combined(errors: ModelError[]): ModelError {
  const kind = MOST_HOPEFUL_FIRST.find((hoped) => errors.some((error) => error.kind === hoped));
  const waits = errors
    .filter((error) => error.kind === "outage")
    .map((error) => error.retryAfterSeconds ?? 0);
  const shortestWait = waits.length > 0 ? Math.min(...waits) : 0;
  return new ModelError(errors.map(({ message }) => message).join("\n"), kind, shortestWait || undefined);
}
