import { existsSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@regreen/config/errors";
import type { Spend } from "@regreen/model";
import Sqlite from "better-sqlite3";
import { count, desc, eq } from "drizzle-orm";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { botBranchOf, type Session } from "./session.ts";
import { DATABASE_FILE } from "./store/database.ts";
import { events, sessions } from "./store/schema.ts";
import { SpendStore } from "./store/spend-store.ts";

export type SessionSummary = Pick<
  Session,
  "id" | "repo" | "subject" | "state" | "outcome" | "rule" | "reason" | "spent"
> & {
  branch: string;
  pullRequest: number | null;
  updatedAt: string;
};

export interface Status {
  events: Record<"total" | "queued" | "running" | "done" | "failed", number>;
  /** The most recently changed, newest first. */
  sessions: SessionSummary[];
  failures: { event: number; repo: string; reason: string | null }[];
  spentToday: Spend;
}

/** Reads the agent's database, whether or not the agent runs. */
export function readStatus(dataDir: string, limit: number): Status {
  const file = join(dataDir, DATABASE_FILE);
  if (!existsSync(file))
    throw new SetupError(
      `There is no ${DATABASE_FILE} in ${dataDir}. Set REGREEN_DATA_DIR to the agent's data folder.`,
    );
  const database = drizzle(new Sqlite(file, { readonly: true }));
  try {
    const tally = { total: 0, queued: 0, running: 0, done: 0, failed: 0 };
    for (const { status, total } of database
      .select({ status: events.status, total: count() })
      .from(events)
      .groupBy(events.status)
      .all()) {
      tally[status] = total;
      tally.total += total;
    }
    const { id, repo, subject, state, outcome, rule, reason, spent, botPull, updatedAt } = sessions;
    const columns = {
      id,
      repo,
      subject,
      state,
      outcome,
      rule,
      reason,
      spent,
      pullRequest: botPull,
      updatedAt,
    };
    const recent = database.select(columns).from(sessions).orderBy(desc(updatedAt)).limit(limit).all();
    const failed = database
      .select({ event: events.id, repo: events.repo, reason: events.note })
      .from(events)
      .where(eq(events.status, "failed"));
    return {
      events: tally,
      sessions: recent.map((row) => ({
        ...row,
        branch: botBranchOf(row),
        updatedAt: new Date(row.updatedAt).toISOString(),
      })),
      failures: failed.orderBy(desc(events.id)).limit(limit).all(),
      spentToday: new SpendStore(database).today(),
    };
  } finally {
    database.$client.close();
  }
}
