import { and, desc, eq, inArray, type SQL, sql } from "drizzle-orm";
import { load as loadVectorFunctions } from "sqlite-vec";
import type { Subject } from "../session.ts";
import type { Database } from "./database.ts";
import { cases } from "./schema.ts";

export type Case = typeof cases.$inferSelect;

const SIMILAR_CASES = 3;
const MAX_COSINE_DISTANCE = 0.5;

/** Past failures and their patches. Every look-up stays inside one repository. */
export class CaseStore {
  readonly #database: Database;
  #vectorsLoaded = false;

  constructor(database: Database) {
    this.#database = database;
  }

  /** A session has one case per failure: its latest patch. */
  replaceOpen(session: string, rows: (typeof cases.$inferInsert)[]): void {
    this.#database.transaction((transaction) => {
      transaction
        .delete(cases)
        .where(and(eq(cases.session, session), eq(cases.reception, "open")))
        .run();
      for (const row of rows) transaction.insert(cases).values(row).run();
    });
  }

  setReception(session: string, reception: Case["reception"]): void {
    this.#database.update(cases).set({ reception }).where(eq(cases.session, session)).run();
  }

  ofSubject(repo: string, subject: Subject): Case[] {
    return this.#newest(and(eq(cases.repo, repo), eq(cases.subject, subject)), 50);
  }

  withFingerprint(repo: string, fingerprint: string): Case[] {
    return this.#newest(and(trustedIn(repo), eq(cases.fingerprint, fingerprint)), 20);
  }

  withSimilarWords(repo: string, text: string): Case[] {
    const words = [...new Set(text.match(/[\p{L}_][\p{L}\p{N}_]{3,}/gu))].slice(0, 30);
    if (words.length === 0) return [];
    const query = words.map((word) => `"${word}"`).join(" OR ");
    const best = this.#database.all<{ id: number }>(sql`
      select cases.id from cases_text join cases on cases.id = cases_text.rowid
      where cases_text match ${query} and ${trustedIn(repo)} order by cases_text.rank limit ${SIMILAR_CASES}`);
    const ids = best.map(({ id }) => id);
    return this.#newest(inArray(cases.id, ids), SIMILAR_CASES).sort(
      (left, right) => ids.indexOf(left.id) - ids.indexOf(right.id),
    );
  }

  withSimilarMeaning(repo: string, embedder: string, embedding: Buffer): Case[] {
    if (!this.#vectorsLoaded) loadVectorFunctions(this.#database.$client);
    this.#vectorsLoaded = true;
    const comparable = sql`${cases.embedder} = ${embedder} and length(${cases.embedding}) = ${embedding.length}`;
    const distance = sql`iif(${comparable}, vec_distance_cosine(${cases.embedding}, ${embedding}), null)`;
    const near = and(trustedIn(repo), sql`${distance} < ${MAX_COSINE_DISTANCE}`);
    return this.#database.select().from(cases).where(near).orderBy(distance).limit(SIMILAR_CASES).all();
  }

  #newest(condition: SQL | undefined, limit: number): Case[] {
    return this.#database.select().from(cases).where(condition).orderBy(desc(cases.id)).limit(limit).all();
  }
}

function trustedIn(repo: string): SQL | undefined {
  return and(eq(cases.repo, repo), eq(cases.trusted, true));
}
