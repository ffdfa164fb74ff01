import type { Reply } from "./types.ts";

export interface Spend {
  modelCalls: number;
  toolCalls: number;
  inputTokens: number;
  outputTokens: number;
}

export const NOTHING_SPENT: Spend = { modelCalls: 0, toolCalls: 0, inputTokens: 0, outputTokens: 0 };

export function addSpend(left: Spend, right: Spend): Spend {
  const keys = Object.keys(NOTHING_SPENT) as (keyof Spend)[];
  return Object.fromEntries(keys.map((key) => [key, left[key] + right[key]])) as unknown as Spend;
}

export interface Allowance {
  maxCalls: number;
  minutes: number;
}

/** What one repair may spend on models. Its clock starts at the first call. */
export class Budget {
  spent: Spend = NOTHING_SPENT;
  readonly #allowance: Allowance;
  readonly #onSpend: (spend: Spend) => void;
  #deadline: AbortSignal | undefined;

  constructor(allowance: Allowance, onSpend: (spend: Spend) => void = () => {}) {
    this.#allowance = allowance;
    this.#onSpend = onSpend;
  }

  /** Aborts when the time is up. */
  get deadline(): AbortSignal {
    this.#deadline ??= AbortSignal.timeout(Math.ceil(this.#allowance.minutes * 60_000));
    return this.#deadline;
  }

  chargeReply({ usage }: Reply): void {
    this.#charge({ modelCalls: 1, ...usage });
  }

  chargeToolCall(): void {
    this.#charge({ toolCalls: 1 });
  }

  /** Which limit has been reached, with its setting; undefined while there is room. */
  exhausted(): string | undefined {
    const { maxCalls, minutes } = this.#allowance;
    if (this.deadline.aborted) return `The model used its ${minutes} minutes (repair.minutes).`;
    if (this.spent.toolCalls >= maxCalls)
      return `The model used its ${maxCalls} tool calls (repair.maxCalls).`;
    return undefined;
  }

  #charge(part: Partial<Spend>): void {
    const spend = { ...NOTHING_SPENT, ...part };
    this.spent = addSpend(this.spent, spend);
    this.#onSpend(spend);
  }
}
