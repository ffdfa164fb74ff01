import { randomUUID } from "node:crypto";
import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import type { Cell } from "../sandbox/types.ts";
import { makeScratchFolder, pinInside } from "./cell-files.ts";

const MAX_TOTAL_BYTES = 20 * 1024 ** 3;

/**
 * Archives of what installs left in a cell, by key. They are packed and unpacked inside the sandbox, so Regreen
 * itself only ever copies one plain file, and a cell only ever gets a copy.
 */
export class DependencyCache {
  readonly #dir: string;
  readonly #maxBytes: number;

  constructor(dir: string, maxBytes: number = MAX_TOTAL_BYTES) {
    this.#dir = dir;
    this.#maxBytes = maxBytes;
  }

  has(key: string): boolean {
    return existsSync(this.#archive(key));
  }

  /** Unpacks an entry at the cell's root. False if there is none, or it is damaged. */
  async restore(key: string, cell: Cell): Promise<boolean> {
    if (!this.has(key)) return false;
    await using scratch = await makeScratchFolder(cell);
    try {
      await scratch.copyIn(this.#archive(key), "cache.tar");
      await utimes(this.#archive(key), new Date(), new Date());
    } catch (error) {
      // Another process may have just evicted it.
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
      throw error;
    }
    const argv = ["tar", "--extract", "--no-same-owner", "--file", join(scratch.inner, "cache.tar")];
    const { exitCode } = await cell.run({ argv, cwd: cell.innerRoot });
    if (exitCode !== 0) await rm(this.#archive(key), { force: true });
    return exitCode === 0;
  }

  /** Stores paths, given from the cell's root. An entry that cannot be packed is left out. */
  async save(key: string, cell: Cell, paths: string[]): Promise<void> {
    await using scratch = await makeScratchFolder(cell);
    await scratch.write("paths", paths.join("\0"));
    const list = ["--null", "--verbatim-files-from", "--files-from", join(scratch.inner, "paths")];
    const argv = ["tar", "--create", "--file", join(scratch.inner, "cache.tar"), ...list];
    if ((await cell.run({ argv, cwd: cell.innerRoot })).exitCode !== 0) return;

    using packed = pinInside(cell.root, join(scratch.name, "cache.tar"));
    if (!packed?.stats.isFile()) return;
    await mkdir(this.#dir, { recursive: true, mode: 0o700 });
    const partial = join(this.#dir, `${randomUUID()}.partial`);
    await copyFile(packed.path, partial, constants.COPYFILE_FICLONE);
    await rename(partial, this.#archive(key));
    await this.#evictLeastUsed();
  }

  #archive(key: string): string {
    return join(this.#dir, `${key}.tar`);
  }

  async #evictLeastUsed(): Promise<void> {
    const paths = (await readdir(this.#dir)).map((name) => join(this.#dir, name));
    const found = await Promise.allSettled(paths.map(async (path) => ({ path, stats: await stat(path) })));
    const entries = found.flatMap((entry) => (entry.status === "fulfilled" ? [entry.value] : []));
    let total = 0;
    for (const { path, stats } of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
      total += stats.size;
      if (total > this.#maxBytes) await rm(path, { force: true });
    }
  }
}
