import type { LogReport } from "@regreen/logs";
import type { Ruling } from "../types.ts";

/** Why a patch is not a fix. `reason` is for people; the model also gets `detail`. */
export interface Rejection extends Ruling {
  rule: "empty" | "guard" | "unjustified" | "proof" | "review" | "update-branch";
  detail?: string;
  /** How the job failed with the patch. */
  report?: LogReport;
}

export function isRejection<Other extends object>(value: Other | Rejection): value is Rejection {
  return "rule" in value;
}
