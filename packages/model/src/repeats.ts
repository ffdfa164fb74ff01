import { hash } from "node:crypto";
import type { ToolResult } from "./tool.ts";
import type { ToolCall } from "./types.ts";

const WARN_AT_FAILED = 3;
/** A call that works may be repeated on purpose, as when a test is suspected of being flaky. */
const WARN_AT_OTHER = 8;
const CHANCES_AFTER_WARNING = 2;

/** Notices a model that goes round in circles: the same call and result, with nothing new in between. */
export class RepeatWatch {
  /** Why the model has to be stopped, once it has. */
  stuck: string | undefined;
  readonly #seen = new Set<string>();
  readonly #timesSinceNews = new Map<string, number>();

  /** Returns a warning for the model when one is due. */
  observe(call: ToolCall, result: ToolResult<unknown>): string | undefined {
    const key = keyOf(call, result);
    if (!this.#seen.has(key)) this.#timesSinceNews.clear();
    this.#seen.add(key);
    const times = (this.#timesSinceNews.get(key) ?? 0) + 1;
    this.#timesSinceNews.set(key, times);

    const warnAt = result.failed ? WARN_AT_FAILED : WARN_AT_OTHER;
    if (times < warnAt) return undefined;
    if (times >= warnAt + CHANCES_AFTER_WARNING)
      this.stuck = `The model made the same call ${times} times with the same result, despite a warning.`;
    return `You have made this same call ${times} times with the same result. Do something else, or give_up; repeating it ends the work.`;
  }
}

/** Numbers in a result are left out, since timings differ from run to run. */
function keyOf({ function: called }: ToolCall, { text }: ToolResult<unknown>): string {
  return hash("sha1", JSON.stringify([called.name, called.arguments, text.replace(/\d+/g, "0")]));
}
