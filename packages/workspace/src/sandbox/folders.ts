import { chmod, lstat, mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { runProgram } from "./process/programs.ts";
import { processIdentity } from "./process/table.ts";

const CELL_NAME = /^cell-(?<identity>(?<pid>\d+)\.\d+)-\w+$/;

/** Makes the cells' folders. Each is named after its process, so that a later one can tell what is left over. */
export class CellFolders {
  /** Settles once the cells of processes that no longer run are removed. */
  readonly swept: Promise<unknown>;
  readonly #dir: string;

  constructor(dir: string) {
    this.#dir = dir;
    this.swept = Promise.allSettled([this.#sweep()]);
  }

  async create(): Promise<string> {
    await mkdir(this.#dir, { recursive: true, mode: 0o700 });
    await this.swept;
    return mkdtemp(join(this.#dir, `cell-${processIdentity(process.pid)}-`));
  }

  async #sweep(): Promise<void> {
    for (const name of await readdir(this.#dir)) {
      const owner = CELL_NAME.exec(name)?.groups;
      if (owner && processIdentity(Number(owner.pid)) !== owner.identity)
        await removeTree(join(this.#dir, name));
    }
  }
}

/** Regreen works in these folders by name, so a link that a command left in the place of one must go. */
export async function ensureLayout(root: string): Promise<void> {
  await chmod(root, 0o700);
  for (const name of ["work", "home", "tmp"]) {
    const path = join(root, name);
    if ((await lstat(path).catch(() => undefined))?.isDirectory()) continue;
    await rm(path, { force: true });
    await mkdir(path, { recursive: true });
  }
}

/** Also removes read-only folders, such as Go's module cache, and paths too long for Node. */
export async function removeTree(path: string): Promise<void> {
  const { failed } = await runProgram(["rm", "-rf", path], { reject: false });
  if (!failed) return;
  await runProgram(["chmod", "-R", "u+rwX", path], { reject: false });
  await runProgram(["rm", "-rf", path]);
}
