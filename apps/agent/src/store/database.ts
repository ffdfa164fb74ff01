import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@regreen/config/errors";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

export const DATABASE_FILE = "agent.db";

export function openDatabase(dataDir: string): Database {
  const database = drizzle(new Sqlite(join(dataDir, DATABASE_FILE)));
  database.$client.pragma("journal_mode = WAL");
  // A webhook that was answered with 202 must survive a power cut.
  database.$client.pragma("synchronous = FULL");
  migrate(database, { migrationsFolder: join(import.meta.dirname, "../../migrations") });
  return database;
}

/** Holds the data folder for this process. The system drops the lock when the process dies, however it dies. */
export function lockDataDir(dataDir: string): Disposable {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    const lock = new Sqlite(join(dataDir, "agent.lock"), { timeout: 2000 });
    lock.exec("BEGIN EXCLUSIVE");
    return { [Symbol.dispose]: () => void lock.close() };
  } catch (error) {
    const busy = (error as { code?: string }).code === "SQLITE_BUSY";
    throw new SetupError(
      busy
        ? `Another agent is using ${dataDir}. Each needs its own REGREEN_DATA_DIR.`
        : `REGREEN_DATA_DIR (${dataDir}) cannot be used: ${(error as Error).message}`,
    );
  }
}
