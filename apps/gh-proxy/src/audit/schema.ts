import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** docs/audit.md describes each column. Triggers in the migration refuse updates and deletes. */
export const toolCalls = sqliteTable(
  "tool_calls",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    time: text().notNull(),
    phase: text({ enum: ["call", "intent", "result"] }).notNull(),
    intent: integer(),
    key: text(),
    session: text(),
    cause: text(),
    actor: text(),
    operation: text().notNull(),
    repo: text(),
    pr: integer(),
    subjectPr: integer("subject_pr"),
    commit: text("commit_sha"),
    base: text("base_sha"),
    allowed: integer({ mode: "boolean" }).notNull(),
    rule: text().notNull(),
    setting: text(),
    error: text(),
    message: text(),
    arguments: text(),
    result: text(),
    durationMs: integer("duration_ms"),
    hash: text().notNull(),
  },
  (table) => [
    index("calls_by_time").on(table.time),
    index("calls_by_repo").on(table.repo),
    index("calls_by_session").on(table.session).where(sql`session is not null`),
    index("calls_by_pr").on(table.pr).where(sql`pr is not null`),
    index("calls_by_subject_pr").on(table.subjectPr).where(sql`subject_pr is not null`),
    index("calls_by_commit").on(table.commit).where(sql`commit_sha is not null`),
    index("calls_by_base").on(table.base).where(sql`base_sha is not null`),
    index("calls_denied").on(table.id).where(sql`allowed = 0`),
    index("results_by_intent").on(table.intent).where(sql`intent is not null`),
    index("intents_by_repo").on(table.repo, table.time).where(sql`phase = 'intent'`),
  ],
);

export type AuditRow = typeof toolCalls.$inferSelect;

/** Kept beside the rows, so that a write's nonce reaches the disk with its intent. */
export const nonces = sqliteTable("nonces", {
  nonce: text().primaryKey(),
  seenAt: integer("seen_at").notNull(),
});
