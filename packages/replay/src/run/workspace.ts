import { posix } from "node:path";
import type { Cell } from "@regreen/workspace";
import { readInside, ToolchainError } from "@regreen/workspace/toolchains";
import { folderTree, inCheckout, placedAt } from "../source-tree.ts";
import type { SourceTree } from "../types.ts";

const MOVE = '[ -d "$1" ] && mkdir -p "$2" && rmdir "$2" && mv "$1" "$2"';

/**
 * The folder that a job knows as GITHUB_WORKSPACE. That is the cell's `work/`, unless the job checks out into a
 * subfolder. Then the checkout moves there for each command, and back to `work/`, where Regreen reads the patch.
 * A link would not do: programs that resolve it would miss the checkout's neighbours.
 */
export class Workspace {
  /** Where commands find the workspace. */
  readonly root: string;
  /** Where commands find the checkout. */
  readonly checkout: string;
  readonly #cell: Cell;
  readonly #checkoutPath: string;

  constructor(cell: Cell, checkoutPath = "") {
    this.#cell = cell;
    this.#checkoutPath = checkoutPath;
    this.root = posix.join(cell.innerRoot, checkoutPath ? "workspace" : "work");
    this.checkout = posix.join(this.root, checkoutPath);
  }

  get isNested(): boolean {
    return this.#checkoutPath !== "";
  }

  /** A path from the workspace's root, for one that may be absolute. */
  relative(path: string): string {
    return posix.relative(this.root, posix.resolve(this.root, path));
  }

  /** The files as they are between commands, by their paths in the workspace. */
  get files(): SourceTree {
    const { root } = this.#cell;
    return placedAt(this.#checkoutPath, folderTree(root, "work"), folderTree(root, "workspace"));
  }

  bytesOf(path: string): Buffer | undefined {
    const own = inCheckout(this.#checkoutPath, path);
    return readInside(this.#cell.root, own === undefined ? `workspace/${path}` : `work/${own}`);
  }

  /** Runs commands with the checkout where the job expects it. */
  async arranged<Result>(run: () => Promise<Result>): Promise<Result> {
    if (!this.isNested) return run();
    const home = posix.join(this.#cell.innerRoot, "work");
    await this.#move(home, this.checkout);
    return run().finally(() => this.#move(this.checkout, home));
  }

  /** It happens in the sandbox, since a command may have left links on the way. */
  async #move(from: string, to: string): Promise<void> {
    const argv = ["sh", "-c", MOVE, "move", from, to];
    const { exitCode, output } = await this.#cell.run({ argv, cwd: this.#cell.innerRoot });
    if (exitCode !== 0)
      throw new ToolchainError(`The checkout cannot be kept in ${this.#checkoutPath}. ${output}`.trim());
  }
}
