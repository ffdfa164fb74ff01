import { randomUUID } from "node:crypto";
import {
  closeSync,
  constants,
  fstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  type Stats,
} from "node:fs";
import { copyFile, mkdir, readdir, rmdir, unlink, writeFile } from "node:fs/promises";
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

/** An open file or folder, with a path that stays true whatever a command renames or links meanwhile. */
export interface Pinned extends Disposable {
  path: string;
  stats: Stats;
}

/** Opens something in a folder that hostile commands write, even while one of them runs as a service. */
export function pinInside(root: string, path: string): Pinned | undefined {
  const real = resolveInside(root, path);
  const descriptor = real === undefined ? undefined : tryToOpen(real);
  if (real === undefined || descriptor === undefined) return undefined;
  // Only Linux has a sandbox, and so anything to defend.
  const pinned = process.platform === "linux" ? `/proc/self/fd/${descriptor}` : real;
  if (pinned === real || readlinkSync(pinned) === real)
    return { path: pinned, stats: fstatSync(descriptor), [Symbol.dispose]: () => closeSync(descriptor) };
  closeSync(descriptor);
  return undefined;
}

function tryToOpen(path: string): number | undefined {
  try {
    return openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
}

/** The content of a plain file below `root`. */
export function readInside(root: string, path: string): Buffer | undefined {
  using file = pinInside(root, path);
  return file?.stats.isFile() && file.stats.size <= MAX_FILE_BYTES ? readFileSync(file.path) : undefined;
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

/** A new folder in a cell, to hand files to a command and to take files back. */
export interface ScratchFolder extends AsyncDisposable {
  /** From the cell's root. */
  name: string;
  /** Where commands find it. */
  inner: string;
  write(file: string, content: string | Buffer, mode?: number): Promise<void>;
  copyIn(source: string, file: string): Promise<void>;
}

export async function makeScratchFolder(cell: Cell): Promise<ScratchFolder> {
  const name = `_temp-${randomUUID()}`;
  await mkdir(join(cell.root, name));
  const folder = pinInside(cell.root, name);
  if (!folder) throw new Error("A command of the job replaced the folder that Regreen had just made.");
  // Files are only ever created, so that no link can stand in their place.
  const copyFlags = constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE;
  return {
    name,
    inner: join(cell.innerRoot, name),
    write: (file, content, mode) => writeFile(join(folder.path, file), content, { flag: "wx", mode }),
    copyIn: (source, file) => copyFile(source, join(folder.path, file), copyFlags),
    // What cannot be removed here goes with the cell.
    async [Symbol.asyncDispose](): Promise<void> {
      using open = folder;
      const files = await readdir(open.path).catch(() => []);
      await Promise.allSettled(files.map((file) => unlink(join(open.path, file))));
      await Promise.allSettled([rmdir(join(cell.root, name))]);
    },
  };
}
