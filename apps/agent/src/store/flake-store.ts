import { and, count, eq, gt } from "drizzle-orm";
import type { Database } from "./database.ts";
import { flakes } from "./schema.ts";

const REMEMBERED_MS = 30 * 24 * 3_600_000;

export class FlakeStore {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  record(repo: string, test: string, commit: string): void {
    this.#database
      .insert(flakes)
      .values({ repo, test, commit, seenAt: Date.now() })
      .onConflictDoNothing()
      .run();
  }

  /** On how many commits the test has flaked in the last 30 days. */
  timesSeen(repo: string, test: string): number {
    const matching = and(
      eq(flakes.repo, repo),
      eq(flakes.test, test),
      gt(flakes.seenAt, Date.now() - REMEMBERED_MS),
    );
    return this.#database.select({ total: count() }).from(flakes).where(matching).get()?.total ?? 0;
  }
}
