import type { Redactor } from "@regreen/redact";
import type { Logger } from "@regreen/redact/logger";
import { CallError } from "../errors.ts";
import { type Allowed, Denial } from "../policy/verdict.ts";
import { type ChainHead, formatHead } from "./chain.ts";
import { brief, digest } from "./digest.ts";
import type { AuditLog, Entry } from "./log.ts";

export interface AuditServices {
  audit: AuditLog;
  redactor: Redactor;
  logger: Logger;
}

/** What rows can be searched by. These come from the proxy and the forge, or have passed the operation's schema. */
export type Facts = Pick<Entry, "repo" | "cause" | "actor" | "pr" | "subjectPr" | "commit" | "base">;

/** One signed call's way into the audit table: an intent before any change, and a row for how it ended. */
export class Trail {
  readonly #services: AuditServices;
  readonly #started = performance.now();
  #entry: Omit<Entry, "phase" | "allowed">;
  #intent: number | undefined;

  constructor(services: AuditServices, key: string, operation: string, body: unknown) {
    const { redactor } = services;
    const { repo, session } = Object(body);
    const label = (value: unknown): string | undefined =>
      typeof value === "string" ? brief(redactor, value, 300) : undefined;
    this.#services = services;
    this.#entry = {
      key,
      operation: brief(redactor, operation, 100),
      repo: label(repo)?.toLowerCase(),
      session: label(session),
      arguments: digest(redactor, body),
      rule: "listed-repo",
      setting: "repos",
    };
  }

  note(facts: Facts): void {
    const known = Object.entries(facts).filter(([, value]) => value !== undefined);
    Object.assign(this.#entry, Object.fromEntries(known));
  }

  allowedBy({ rule, setting }: Allowed): void {
    Object.assign(this.#entry, { rule, setting });
  }

  get hasIntent(): boolean {
    return this.#intent !== undefined;
  }

  /** Throws unless the intent is on the disk. */
  intend(): void {
    this.#intent = this.#append({ ...this.#entry, phase: "intent", allowed: true }).id;
  }

  succeeded(result: unknown): void {
    this.#end({ allowed: true, result: digest(this.#services.redactor, result) });
  }

  failed(error: CallError): void {
    const message = brief(this.#services.redactor, error.message);
    if (error instanceof Denial)
      this.#end({ allowed: false, rule: error.code, setting: error.setting, message });
    else this.#end({ allowed: true, error: error.code, message });
  }

  #end(outcome: Partial<Entry> & { allowed: boolean }): void {
    const phase = this.hasIntent ? "result" : "call";
    const durationMs = Math.round(performance.now() - this.#started);
    const entry: Entry = { ...this.#entry, phase, intent: this.#intent, durationMs, ...outcome };
    const auditHead = formatHead(this.#append(entry));
    if (phase === "call" && entry.allowed) return;
    const { operation, repo, session, allowed, rule, error } = entry;
    this.#services.logger.info({ operation, repo, session, allowed, rule, error, auditHead }, "call");
  }

  #append(entry: Entry): ChainHead {
    const { audit, logger } = this.#services;
    try {
      return entry.phase === "intent" ? audit.appendDurably(entry) : audit.append(entry);
    } catch (error) {
      logger.error({ err: error }, "the audit log cannot be written");
      throw new CallError(
        503,
        "audit-unavailable",
        "The proxy cannot write its audit log, so it serves no call.",
      );
    }
  }
}
