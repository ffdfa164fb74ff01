import { setTimeout as sleep } from "node:timers/promises";
import type { SandboxOptions } from "@regreen/config";
import type { Meters } from "./driver.ts";
import { readProcesses } from "./process/table.ts";
import type { Limit } from "./types.ts";

export const MEGABYTE = 2 ** 20;

/** A check waits this many times as long as it took, so that watching a large cell stays cheap. */
const REST_FACTOR = 10;

interface Check {
  everyMs: number;
  /** Kept between commands, so that many short ones are checked as one long one is. */
  dueAt: number;
  exceeded(): Promise<Limit | undefined>;
}

/** Keeps a cell's totals, which the kernel's limits for single processes and files cannot. */
export class Watchdog {
  readonly #checks: Check[];
  readonly #onExceeded: (limit: Limit) => void;
  #watchers = 0;
  #watching = new AbortController();

  constructor(meters: Meters | undefined, options: SandboxOptions, onExceeded: (limit: Limit) => void) {
    this.#onExceeded = onExceeded;
    this.#checks = meters
      ? [every(200, () => checkProcesses(meters, options)), every(1000, () => checkDisk(meters, options))]
      : [];
  }

  /** The checks run while any watch is open. */
  watch(): Disposable {
    if (this.#watchers++ === 0) {
      this.#watching = new AbortController();
      for (const check of this.#checks) void this.#repeat(check, this.#watching.signal);
    }
    return {
      [Symbol.dispose]: (): void => {
        if (--this.#watchers === 0) this.#watching.abort();
      },
    };
  }

  async #repeat(check: Check, signal: AbortSignal): Promise<void> {
    while (await sleep(Math.max(0, check.dueAt - performance.now()), true, { signal }).catch(() => false)) {
      const started = performance.now();
      check.dueAt = started + check.everyMs;
      // A measurement fails when the cell closes under it; otherwise the next one makes up for it.
      const limit = await check.exceeded().catch(() => undefined);
      check.dueAt = limit
        ? performance.now() + 50
        : check.dueAt + REST_FACTOR * (performance.now() - started);
      if (limit) this.#onExceeded(limit);
    }
  }
}

function every(everyMs: number, exceeded: Check["exceeded"]): Check {
  return { everyMs, dueAt: performance.now() + everyMs, exceeded };
}

async function checkProcesses(meters: Meters, options: SandboxOptions): Promise<Limit | undefined> {
  let threads = 0;
  let memoryBytes = 0;
  for (const info of meters.processes(readProcesses())) {
    threads += info.threads;
    memoryBytes += info.memoryBytes;
  }
  if (threads > options.processes) return "processes";
  return memoryBytes > options.memoryMb * MEGABYTE ? "memory" : undefined;
}

async function checkDisk(meters: Meters, options: SandboxOptions): Promise<Limit | undefined> {
  return (await meters.diskBytes()) > options.diskMb * MEGABYTE ? "disk" : undefined;
}
