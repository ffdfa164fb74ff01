import { lstatSync } from "node:fs";
import { copyFile, cp, mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { PlumbingOptions } from "@regreen/protocol/git";
import type { Mirror } from "./mirror.ts";

const GIT_TIMEOUT_MS = 5 * 60_000;
const SUBMODULE_MODE = "160000";

export interface CheckoutOptions {
  /** Gives the disposable git directory all history, and not just the commit. */
  fullHistory?: boolean;
}

/**
 * A checkout that hostile commands work in. Its `.git` is theirs, and disposable. Regreen's own git calls
 * use the mirror and an index kept there, so they read no config, hook or index that a command could write.
 */
export class Worktree implements AsyncDisposable {
  readonly dir: string;
  readonly commit: string;
  readonly #mirror: Mirror;
  readonly #index: string;

  private constructor(mirror: Mirror, commit: string, dir: string) {
    this.dir = dir;
    this.commit = commit;
    this.#mirror = mirror;
    this.#index = mirror.scratchPath();
  }

  static async create(
    mirror: Mirror,
    commit: string,
    dir: string,
    options: CheckoutOptions = {},
  ): Promise<Worktree> {
    const worktree = new Worktree(mirror, commit, dir);
    await Promise.all([worktree.reset(commit), worktree.#makeDisposableGitDir(options.fullHistory ?? false)]);
    // Git tells a same-size edit within the checkout's second only by the index's own time.
    await cp(worktree.#index, join(dir, ".git/index"), { preserveTimestamps: true });
    return worktree;
  }

  /** Makes the tracked files those of a tree or commit. Other files, such as installed packages, stay. */
  async reset(tree: string): Promise<void> {
    await this.#mirror.git(
      ["read-tree", "--reset", "-u", tree],
      this.#options({ config: { "checkout.workers": "0" } }),
    );
  }

  /** Files that are neither tracked nor ignored. Nested repositories are left out. */
  async untracked(): Promise<string[]> {
    const paths = await this.#mirror.entries(
      ["ls-files", "-z", "--others", "--exclude-standard"],
      this.#options(),
    );
    return paths.filter((path) => !path.endsWith("/"));
  }

  /** The tree of the tracked files as they are now, with `newPaths` added. */
  snapshot(newPaths: string[] = []): Promise<string> {
    return this.#mirror.withScratchFile(async (index) => {
      await copyFile(this.#index, index);
      const options = this.#options({}, index);
      // `git add` would run `git status` inside each submodule folder, under a config that a command wrote.
      const modified = await this.#mirror.entries(
        ["ls-files", "-z", "--stage", "--modified"],
        this.#options(),
      );
      const paths = modified
        .filter((entry) => !entry.startsWith(SUBMODULE_MODE))
        .map((entry) => entry.slice(entry.indexOf("\t") + 1));
      const nulSeparated = (list: string[]): string => list.map((path) => `${path}\0`).join("");
      const gone = new Set(await this.#mirror.entries(["ls-files", "-z", "--deleted"], options));
      const present = [...paths.filter((path) => !gone.has(path)), ...newPaths];
      await this.#mirror.git(["update-index", "--force-remove", "-z", "--stdin"], {
        ...options,
        input: nulSeparated(paths),
      });
      await this.#mirror.git(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], {
        ...options,
        input: nulSeparated(present),
      });
      return this.#mirror.git(["write-tree"], options);
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await rm(this.#index, { force: true });
  }

  #options(options: PlumbingOptions = {}, index: string = this.#index): PlumbingOptions {
    if (!lstatSync(this.dir).isDirectory()) throw new Error("A command has replaced the worktree's folder.");
    // A command can leave a pipe where git expects a file, and git would wait on it for ever.
    const signal = AbortSignal.timeout(GIT_TIMEOUT_MS);
    return { ...options, signal, cwd: this.dir, env: { GIT_WORK_TREE: this.dir, GIT_INDEX_FILE: index } };
  }

  async #makeDisposableGitDir(fullHistory: boolean): Promise<void> {
    const gitDir = join(this.dir, ".git");
    await Promise.all(
      ["objects/pack", "refs/heads", "hooks", "info"].map((folder) =>
        mkdir(join(gitDir, folder), { recursive: true }),
      ),
    );
    const input = fullHistory ? `${this.commit}\n` : `--shallow ${this.commit}\n${this.commit}\n`;
    await Promise.all([
      this.#mirror.git(
        ["pack-objects", "--revs", "--window=0", "--quiet", join(gitDir, "objects/pack/pack")],
        {
          input,
          // The pack is written beside its final place, which may be on another file system than the mirror.
          env: {
            GIT_OBJECT_DIRECTORY: join(gitDir, "objects"),
            GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(this.#mirror.gitDir, "objects")),
          },
        },
      ),
      writeFile(join(gitDir, "HEAD"), `${this.commit}\n`),
      writeFile(join(gitDir, "config"), "[core]\n\trepositoryformatversion = 0\n\tbare = false\n"),
      fullHistory || writeFile(join(gitDir, "shallow"), `${this.commit}\n`),
    ]);
  }
}
