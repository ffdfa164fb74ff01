import { addAbortListener } from "node:events";

interface Running<Result> {
  result: Promise<Result>;
  controller: AbortController;
  waiting: number;
}

/** Callers that ask for the same thing at once share one piece of work. It stops when the last of them gives up. */
export class SharedWork<Result> {
  readonly #running = new Map<string, Running<Result>>();

  async join(
    key: string,
    work: (signal: AbortSignal) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const running = this.#running.get(key) ?? this.#start(key, work);
    const aborted = Promise.withResolvers<never>();
    using _listening = signal && addAbortListener(signal, () => aborted.reject(signal.reason));
    running.waiting++;
    try {
      return await Promise.race([running.result, aborted.promise]);
    } finally {
      if (--running.waiting === 0) {
        this.#running.delete(key);
        running.controller.abort();
      }
    }
  }

  #start(key: string, work: (signal: AbortSignal) => Promise<Result>): Running<Result> {
    const controller = new AbortController();
    const running = { result: work(controller.signal), controller, waiting: 0 };
    this.#running.set(key, running);
    return running;
  }
}
