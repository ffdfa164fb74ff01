import { openForReading } from "./file.ts";
import type { AuditRow } from "./schema.ts";

export interface AuditFilter {
  repo?: string | undefined;
  pr?: number | undefined;
  /** A commit's id, or the start of it. */
  commit?: string | undefined;
  session?: string | undefined;
  since?: Date | undefined;
  denied?: boolean | undefined;
  /** Only this many of the newest rows. */
  limit?: number | undefined;
}

/**
 * Each filter's condition, from the most selective to the least. The first one in use picks the index, since
 * SQLite has no statistics to tell that one commit is rarer than one repository.
 */
const CONDITIONS = {
  commit:
    "(commit_sha >= :commit and commit_sha < :commit || 'g' or base_sha >= :commit and base_sha < :commit || 'g')",
  session: "session = :session",
  pr: "(pr = :pr or subject_pr = :pr)",
  denied: "allowed = 0",
  repo: "repo = :repo",
  since:
    "time >= :since and id >= (select min(id) from tool_calls indexed by calls_by_time where time >= :since)",
};

/** A write shows as its result. Its intent shows only if no result followed, as after a crash. */
const IS_LAST_WORD = "(phase <> 'intent' or not exists (select 1 from tool_calls where intent = calls.id))";

const FIELDS = `id, time, session, cause, actor, operation, repo, allowed, rule, setting, error, message, phase, intent,
  key, pr, subject_pr as subjectPr, commit_sha as "commit", base_sha as base, arguments, result,
  duration_ms as durationMs, hash`;

/** One row for each call that matches, oldest first. Plain SQL, since loading the ORM takes longer than any query. */
export function* readAudit(directory: string, filter: AuditFilter = {}): Generator<AuditRow> {
  const values = {
    commit: filter.commit?.toLowerCase(),
    session: filter.session,
    pr: filter.pr,
    denied: filter.denied ? 1 : undefined,
    repo: filter.repo?.toLowerCase(),
    since: filter.since?.toISOString(),
  };
  const inUse = Object.entries(CONDITIONS).filter(
    ([name]) => values[name as keyof typeof values] !== undefined,
  );
  // A unary plus keeps SQLite from choosing that condition's index.
  const conditions = inUse.map(([, condition], rank) => (rank === 0 ? condition : `+(${condition})`));
  const where = [...conditions, IS_LAST_WORD].join(" and ");
  const newest = `select id from tool_calls as calls where ${where} order by id desc limit :limit`;

  const sqlite = openForReading(directory);
  try {
    const query = sqlite.prepare(`select ${FIELDS} from tool_calls where id in (${newest}) order by id`);
    for (const stored of query.iterate({ ...values, limit: filter.limit ?? -1 })) {
      const row = stored as AuditRow;
      yield { ...row, allowed: Boolean(row.allowed) };
    }
  } finally {
    sqlite.close();
  }
}
