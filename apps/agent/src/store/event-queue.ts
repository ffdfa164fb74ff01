import { and, eq, inArray, isNotNull, isNull, lt, lte, sql } from "drizzle-orm";
import type { Happening } from "../happening.ts";
import type { Subject } from "../session.ts";
import type { Database } from "./database.ts";
import { events } from "./schema.ts";

const MAX_CRASHES = 3;

export interface NewEvent {
  repo: string;
  delivery?: string;
  identity?: string;
  /** Absent for an event that needs no work; `note` then says why. */
  happening?: Happening;
  note?: string;
  subject?: Subject;
}

export type ClaimedEvent = typeof events.$inferSelect & { happening: Happening };

/** Routing finds an event's subject, and is quick. Work may take long. */
export type Stage = "route" | "work";

interface Waiting {
  event: NewEvent;
  resolve(fresh: boolean): void;
  reject(error: unknown): void;
}

export class EventQueue {
  readonly #database: Database;
  readonly #insert: (event: NewEvent) => boolean;
  #waiting: Waiting[] = [];
  /** Called when there may be something new to claim. */
  onChange: () => void = () => {};

  constructor(database: Database) {
    this.#database = database;
    const { placeholder } = sql;
    const statement = database
      .insert(events)
      .values({
        repo: placeholder("repo"),
        delivery: placeholder("delivery"),
        identity: placeholder("identity"),
        happening: placeholder("happening"),
        subject: placeholder("subject"),
        note: placeholder("note"),
        status: placeholder("status"),
        receivedAt: placeholder("receivedAt"),
      })
      .onConflictDoNothing()
      .prepare();
    const absent = { delivery: null, identity: null, happening: null, subject: null, note: null };
    this.#insert = (event) => {
      const given = Object.fromEntries(Object.entries(event).filter(([, value]) => value !== undefined));
      const status = event.happening ? "queued" : "done";
      return statement.run({ ...absent, ...given, status, receivedAt: Date.now() }).changes > 0;
    };
  }

  /** Resolves once the event is on disk; false for one that is known already. Events that arrive together share one sync. */
  add(event: NewEvent): Promise<boolean> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ event, resolve, reject }) === 1) setImmediate(() => this.#flush());
    });
  }

  #flush(): void {
    const batch = this.#waiting;
    this.#waiting = [];
    try {
      const fresh = this.#database.transaction(() => batch.map(({ event }) => this.#store(event)), {
        behavior: "immediate",
      });
      for (const [index, { resolve }] of batch.entries()) resolve(fresh[index] ?? false);
      if (batch.some(({ event }, index) => event.happening && fresh[index])) this.onChange();
    } catch (error) {
      for (const { reject } of batch) reject(error);
    }
  }

  #store(event: NewEvent): boolean {
    if (this.#insert(event)) return true;
    // A new delivery of something known is still recorded.
    if (event.delivery)
      this.#insert({
        repo: event.repo,
        delivery: event.delivery,
        note: "duplicate: already known from another delivery or a poll",
      });
    return false;
  }

  /** The oldest event that is due, and that no other event of its repository and subject is ahead of. */
  claim(stage: Stage): ClaimedEvent | undefined {
    const sameLane = sql`other.repo = ${events.repo} and other.subject is ${events.subject}`;
    // One event that cannot be routed must not keep a stop or a push from its repository's other subjects.
    const holdsUpLane = stage === "route" ? sql`other.not_before <= ${Date.now()}` : sql`true`;
    const claimable = and(
      eq(events.status, "queued"),
      stage === "route" ? isNull(events.subject) : isNotNull(events.subject),
      lte(events.notBefore, Date.now()),
      sql`not exists (select 1 from events other where other.status = 'running' and ${sameLane})`,
      sql`not exists (select 1 from events other where other.status = 'queued' and ${sameLane} and other.id < ${events.id} and ${holdsUpLane})`,
    );
    return this.#database.transaction(
      (transaction) => {
        const next = transaction
          .select({ id: sql<number | null>`min(${events.id} + 0)` })
          .from(events)
          .where(claimable)
          .get();
        if (!next?.id) return undefined;
        const claim = { status: "running" as const, lease: sql`${events.lease} + 1` };
        return transaction
          .update(events)
          .set(claim)
          .where(eq(events.id, next.id))
          .returning()
          .get() as ClaimedEvent;
      },
      { behavior: "immediate" },
    );
  }

  route(event: ClaimedEvent, subject: Subject): void {
    this.#release(event, { status: "queued", subject, faults: 0 });
  }

  finish(event: ClaimedEvent, status: "done" | "failed", note: string): void {
    this.#release(event, { status, note });
  }

  postpone(event: ClaimedEvent, delayMs: number, note: string, faults = event.faults): void {
    this.#release(event, { status: "queued", notBefore: Date.now() + delayMs, note, faults });
  }

  /** Ends the subject's events that wait ahead of this one. */
  dropEarlier({ id, repo }: ClaimedEvent, subject: Subject, note: string): void {
    const earlier = and(
      eq(events.status, "queued"),
      eq(events.repo, repo),
      eq(events.subject, subject),
      lt(events.id, id),
    );
    this.#database.update(events).set({ status: "done", note }).where(earlier).run();
  }

  hasUnfinished(repo: string, subject: Subject): boolean {
    const unfinished = and(
      inArray(events.status, ["queued", "running"]),
      eq(events.repo, repo),
      eq(events.subject, subject),
    );
    return this.#database.select({ id: events.id }).from(events).where(unfinished).get() !== undefined;
  }

  /** At start: what was running when the last process died runs again, unless it seems to be what kills it. */
  requeueUnfinished(): number {
    const parked = sql`${events.crashes} + 1 >= ${MAX_CRASHES}`;
    return this.#database
      .update(events)
      .set({
        crashes: sql`${events.crashes} + 1`,
        status: sql`iif(${parked}, 'failed', 'queued')`,
        note: sql`iif(${parked}, ${`parked: the agent died ${MAX_CRASHES} times while working on it`}, 'requeued after a restart')`,
      })
      .where(eq(events.status, "running"))
      .run().changes;
  }

  #release({ id, lease }: ClaimedEvent, change: Partial<typeof events.$inferInsert>): void {
    this.#database
      .update(events)
      .set(change)
      .where(and(eq(events.id, id), eq(events.lease, lease), eq(events.status, "running")))
      .run();
    this.onChange();
  }
}
