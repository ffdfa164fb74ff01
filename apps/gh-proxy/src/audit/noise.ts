import type { Denial } from "../policy/verdict.ts";
import type { AuditLog } from "./log.ts";

/** Anyone who reaches the port can send unsigned calls. Per rule, the first is a row and the rest a count. */
export class Noise {
  readonly #audit: AuditLog;
  readonly #repeats = new Map<string, number>();

  constructor(audit: AuditLog) {
    this.#audit = audit;
  }

  count(denial: Denial, operation: string): void {
    const repeats = this.#repeats.get(denial.code);
    this.#repeats.set(denial.code, repeats === undefined ? 0 : repeats + 1);
    if (repeats === undefined) this.#record(denial.code, operation, 1, denial.message);
  }

  /** Ends the period. */
  flush(): void {
    for (const [rule, calls] of this.#repeats) {
      if (calls > 0)
        this.#record(
          rule,
          "unknown",
          calls,
          `${calls} more ${calls === 1 ? "call was" : "calls were"} refused in the same way.`,
        );
    }
    this.#repeats.clear();
  }

  #record(rule: string, operation: string, calls: number, message: string): void {
    this.#audit.append({
      phase: "call",
      operation,
      allowed: false,
      rule,
      message,
      result: JSON.stringify({ calls }),
    });
  }
}
