import { addAbortListener } from "node:events";
import type { Trust } from "../types.ts";

interface Turn {
  trust: Trust;
  begin(): void;
}

/** Jobs start in the order in which they asked: trusted ones together, an untrusted one alone. */
export class Turns {
  /** Those that run, then those that wait. */
  readonly #line = new Set<Turn>();

  async take(trust: Trust, signal: AbortSignal): Promise<Disposable> {
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const turn = { trust, begin: resolve };
    using place = new DisposableStack();
    place.defer(() => {
      this.#line.delete(turn);
      this.#advance();
    });
    using _abort = addAbortListener(signal, () => reject(signal.reason));
    this.#line.add(turn);
    this.#advance();
    await promise;
    return place.move();
  }

  #advance(): void {
    for (const [position, turn] of [...this.#line].entries()) {
      if (position === 0 || turn.trust === "trusted") turn.begin();
      if (turn.trust === "untrusted") return;
    }
  }
}
