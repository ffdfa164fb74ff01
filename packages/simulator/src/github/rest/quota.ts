const HOURLY_LIMIT = 5000;
const HOUR_MS = 3_600_000;

/** Counts requests for the rate-limit headers. Only a fault switch refuses one. */
export class Quota {
  readonly #now: () => number;
  #used = 0;
  #resetAt = 0;

  constructor(now: () => number) {
    this.#now = now;
  }

  charge({ status, headers }: Response): void {
    if (this.#now() >= this.#resetAt) {
      this.#used = 0;
      this.#resetAt = this.#now() + HOUR_MS;
    }
    if (status !== 304) this.#used = Math.min(this.#used + 1, HOURLY_LIMIT - 1);
    headers.set("x-ratelimit-limit", String(HOURLY_LIMIT));
    headers.set("x-ratelimit-used", String(this.#used));
    headers.set("x-ratelimit-remaining", String(HOURLY_LIMIT - this.#used));
    headers.set("x-ratelimit-reset", String(Math.floor(this.#resetAt / 1000)));
    headers.set("x-ratelimit-resource", "core");
  }
}
