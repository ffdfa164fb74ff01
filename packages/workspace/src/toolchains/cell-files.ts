import { randomUUID } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join, sep } from "node:path";
import type { Cell } from "../sandbox/types.ts";

const MAX_FILE_BYTES = 64 * 1024 * 1024;

/** The real path of a file or folder, unless it is missing or a link leads out of `root`. */
export function resolveInside(root: string, path: string): string | undefined {
  try {
    const real = realpathSync.native(join(root, path));
    return `${real}${sep}`.startsWith(`${realpathSync.native(root)}${sep}`) ? real : undefined;
  } catch {
    return undefined;
  }
}

/** Reads a plain file from a folder that hostile commands wrote. None of them may be running. */
export function readInside(root: string, path: string): Buffer | undefined {
  const real = resolveInside(root, path);
  if (!real) return undefined;
  const stats = statSync(real);
  return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(real) : undefined;
}

/** The paths below a folder of `root`, following no link. `.git` is left out, and each `node_modules` is one entry. */
export async function listInside(root: string, folder: string): Promise<string[]> {
  const walk = async (real: string, prefix: string): Promise<string[]> => {
    const entries = await readdir(real, { withFileTypes: true }).catch(() => []);
    const lists = entries
      .filter((entry) => entry.name !== ".git")
      .map((entry) =>
        entry.isDirectory() && entry.name !== "node_modules"
          ? walk(join(real, entry.name), `${prefix}${entry.name}/`)
          : [`${prefix}${entry.name}`],
      );
    return (await Promise.all(lists)).flat();
  };
  const start = resolveInside(root, folder);
  return start ? (await walk(start, "")).sort() : [];
}

export interface ScratchFolder extends AsyncDisposable {
  /** Where Regreen finds it. */
  outer: string;
  /** Where commands find it. */
  inner: string;
}

/** A new folder to hand files to a command in. No earlier command can have left a link in its place. */
export async function makeScratchFolder(cell: Cell): Promise<ScratchFolder> {
  const name = `_temp-${randomUUID()}`;
  const outer = join(cell.root, name);
  await mkdir(outer);
  return {
    outer,
    inner: join(cell.innerRoot, name),
    [Symbol.asyncDispose]: () => rm(outer, { recursive: true, force: true }),
  };
}
