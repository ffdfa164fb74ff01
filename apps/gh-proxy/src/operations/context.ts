import type { Identity, Repository } from "../forge/types.ts";
import type { Mirror } from "../git/mirror.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Situation } from "../policy/situation.ts";
import type { Verdict } from "../policy/verdict.ts";
import type { Call } from "../services.ts";

/** A call, with what the proxy knows of its repository. */
export interface Scope extends Call {
  repository: Repository;
  identity: Identity;
  ledger: Ledger;
  mirror: Mirror;
}

/** What a write's handler works with. Each one gathers facts, has `decide` pass a verdict, and calls `intend`. */
export interface Write extends Scope {
  situation: Situation;
  /** The idempotency key. */
  key: string;
  /** Throws a denial, or notes the allowing rule for the audit row. */
  decide(verdict: Verdict): void;
  /** Checks the pause switch and the budget, and syncs the intent to disk. It precedes every change to the forge. */
  intend(): void;
}
