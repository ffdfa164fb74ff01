import { join } from "node:path";
import Database from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";

export type Db = BetterSQLite3Database & { $client: Database.Database };

/** Opens `<name>.db` in the data folder. With `NORMAL`, a commit survives a crash but not a power cut. */
export function openDatabase(directory: string, name: "audit" | "ledger", sync: "NORMAL" | "FULL"): Db {
  const sqlite = new Database(join(directory, `${name}.db`));
  sqlite.pragma("journal_mode = WAL");
  sqlite.pragma(`synchronous = ${sync}`);
  const db = drizzle(sqlite);
  migrate(db, { migrationsFolder: join(import.meta.dirname, "../migrations", name) });
  return db;
}
