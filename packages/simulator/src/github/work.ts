/** What goes on in the background: runs that execute, and webhooks in flight. */
export class Work {
  readonly #pending = new Set<Promise<unknown>>();
  readonly #stop = new AbortController();
  #fault: unknown;

  /** Fires when the simulator closes. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  track(task: Promise<unknown>): void {
    const tracked = task
      .catch((error: unknown) => {
        if (!this.signal.aborted) this.#fault ??= error;
      })
      .finally(() => this.#pending.delete(tracked));
    this.#pending.add(tracked);
  }

  /** Waits until nothing is left, and throws what went wrong meanwhile. */
  async idle(): Promise<void> {
    while (this.#pending.size > 0) await Promise.all(this.#pending);
    if (this.#fault) throw this.#fault;
  }

  stop(): Promise<void> {
    this.#stop.abort();
    return this.idle();
  }
}
