import { constants } from "node:fs";
import { type FileHandle, lstat, mkdir, open, readdir, realpath } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { ToolMistake } from "@regreen/model";

const MAX_FILE_BYTES = 5_000_000;
const { O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_RDONLY, O_WRONLY } = constants;

/** File access for the model's tools. It runs outside the sandbox, so no path or symlink may lead out of the worktree. */
export class WorktreeFiles {
  readonly #root: string;
  readonly #innerRoot: string;
  /** The files that the model has written, relative to the root. */
  readonly written = new Set<string>();

  /** `root` has no symlink in it; `innerRoot` is the same folder as commands see it. */
  constructor(root: string, innerRoot: string) {
    this.#root = root;
    this.#innerRoot = innerRoot;
  }

  /** A file's bytes, or a folder's entries. */
  read(path: string): Promise<Buffer | string[]> {
    return this.#explained(path, async () => {
      const real = await this.#locate(path);
      if ((await lstat(real)).isDirectory()) {
        return (await readdir(real, { withFileTypes: true })).map(
          (entry) => entry.name + (entry.isDirectory() ? "/" : ""),
        );
      }
      await using file = await this.#open(real, O_RDONLY);
      if ((await file.stat()).size > MAX_FILE_BYTES)
        throw new ToolMistake(`${path} is larger than 5 MB. Use search or run.`);
      return await file.readFile();
    });
  }

  write(path: string, content: Buffer): Promise<void> {
    return this.#explained(path, async () => {
      if (content.length > MAX_FILE_BYTES) throw new ToolMistake("The content is larger than 5 MB.");
      const real = await this.#locate(path);
      await mkdir(dirname(real), { recursive: true });
      await using file = await this.#open(real, O_WRONLY | O_CREAT);
      await file.truncate();
      await file.writeFile(content);
      this.written.add(relative(this.#root, real));
    });
  }

  async #locate(path: string): Promise<string> {
    const named = resolve(this.#root, isAbsolute(path) ? relative(this.#innerRoot, path) : path);
    return this.#confined(await resolveExisting(this.#confined(named)));
  }

  #confined(path: string): string {
    const parts = relative(this.#root, path).split(sep);
    if (parts[0] === "..") throw new ToolMistake("That path leads outside the repository.");
    if (parts.some((part) => part.toLowerCase() === ".git"))
      throw new ToolMistake("Git's own files are off limits.");
    return path;
  }

  async #open(real: string, access: number): Promise<FileHandle> {
    const file = await open(real, access | O_NOFOLLOW | O_NONBLOCK);
    try {
      // A folder could have been swapped for a symlink since the path was checked.
      if (process.platform === "linux") this.#confined(await realpath(`/proc/self/fd/${file.fd}`));
      if (!(await file.stat()).isFile()) throw new ToolMistake("That is not a regular file.");
      return file;
    } catch (error) {
      await file.close();
      throw error;
    }
  }

  async #explained<Result>(path: string, access: () => Promise<Result>): Promise<Result> {
    try {
      return await access();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (!code) throw error;
      throw new ToolMistake(
        code === "ENOENT" ? `There is no file ${path}.` : `${path} cannot be opened (${code}).`,
      );
    }
  }
}

/** Follows symlinks as far as the path exists. */
async function resolveExisting(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    return join(await resolveExisting(dirname(path)), basename(path));
  }
}
