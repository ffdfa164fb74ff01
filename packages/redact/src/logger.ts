import pino, { type Logger } from "pino";
import type { Redactor } from "./redactor.ts";

export type { Logger };

/** JSON lines on stderr. Each finished line is masked, so no field or error can slip past. */
export function createLogger(name: string, redactor: Redactor, level = process.env.LOG_LEVEL): Logger {
  const wanted = level?.toLowerCase() ?? "";
  return pino(
    { name, level: wanted === "silent" || Object.hasOwn(pino.levels.values, wanted) ? wanted : "info" },
    { write: (line: string) => process.stderr.write(redactor.text(line)) },
  );
}
