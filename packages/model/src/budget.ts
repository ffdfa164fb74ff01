import { addSpend, NOTHING_SPENT, type Spend } from "./spend.ts";
import type { Reply } from "./types.ts";

export interface Allowance {
  maxCalls: number;
  minutes: number;
  /** Names a wider limit that has been reached, such as the day's. Asked before each call. */
  check?: () => string | undefined;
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

  chargeReply({ usage, estimatedUsage, cost = 0 }: Reply): void {
    const { inputTokens, outputTokens } = usage ?? estimatedUsage ?? NOTHING_SPENT;
    this.#charge({ modelCalls: 1, inputTokens, outputTokens, cost });
  }

  /** Charges the time that some work takes, even if it fails. */
  async timed<Result>(work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    try {
      return await work();
    } finally {
      this.#charge({ seconds: (performance.now() - start) / 1000 });
    }
  }

  chargeToolCall(): void {
    this.#charge({ toolCalls: 1 });
  }

  /** Which limit has been reached, with its setting; undefined while there is room. */
  exhausted(): string | undefined {
    const { maxCalls, minutes, check } = this.#allowance;
    if (this.deadline.aborted) return `The model used its ${minutes} minutes (repair.minutes).`;
    if (this.spent.toolCalls >= maxCalls)
      return `The model used its ${maxCalls} tool calls (repair.maxCalls).`;
    return check?.();
  }

  #charge(part: Partial<Spend>): void {
    const spend = { ...NOTHING_SPENT, ...part };
    this.spent = addSpend(this.spent, spend);
    this.#onSpend(spend);
  }
}
