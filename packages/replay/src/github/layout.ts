import { posix } from "node:path";
import type { Foresight } from "../expressions/foresight.ts";
import { inCheckout, placedAt } from "../source-tree.ts";
import type { Gap, SourceTree, Template } from "../types.ts";

/** One use of the checkout action. */
export interface Checkout {
  /** In the workspace; "" is its root. */
  path: string;
  /** Whether it brings the commit under test. */
  tested: boolean;
}

/** A path from the workspace's root, as far as it is known while planning; "" is the root. */
export function workspacePath(template: Template | undefined, foresight: Foresight): string {
  const env = (foresight.contexts.env ?? {}) as Record<string, string>;
  const text = foresight
    .text(template)
    .replaceAll(/\$\{\{ env\.(\w+) \}\}/g, (written, name: string) => env[name] ?? written)
    .replace(/^\$\{\{ github\.workspace \}\}(?=\/|$)/, ".");
  return posix.normalize(text).replace(/^\.\/?$|(?<=.)\/$/, "");
}

/** Follows where a job's checkouts put their repositories. */
export class Layout {
  readonly #repository: SourceTree;
  readonly #others: string[] = [];
  #tested?: string;

  constructor(repository: SourceTree) {
    this.#repository = repository;
  }

  /** The folder of the commit under test. */
  get path(): string {
    return this.#tested ?? "";
  }

  /** The repository's files, by their paths in the workspace. */
  get files(): SourceTree {
    return placedAt(this.path, this.#repository);
  }

  /** Gives a gap where the checkout would copy, clear or overwrite the one that holds the patch. */
  async add({ path, tested }: Checkout): Promise<Gap | undefined> {
    const detail = tested ? this.#addTested(path) : await this.#addOther(path);
    return detail === undefined ? undefined : { kind: "action", detail };
  }

  #addTested(path: string): string | undefined {
    this.#tested ??= path;
    if (this.#tested !== path) return "It checks out the commit under test into a second folder.";
    const nested = this.#others.some((other) => holds(other, path) || holds(path, other));
    return nested ? "It checks out around or inside an earlier checkout." : undefined;
  }

  async #addOther(path: string): Promise<string | undefined> {
    this.#others.push(path);
    const overwrites =
      holds(path, this.path) || (this.#tested !== undefined && (await this.files.list(path)).length > 0);
    return overwrites ? "It checks out other code in place of the commit under test." : undefined;
  }
}

function holds(folder: string, path: string): boolean {
  return inCheckout(folder, path) !== undefined;
}
