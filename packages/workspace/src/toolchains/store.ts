import { randomBytes } from "node:crypto";
import { addAbortListener } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { findSystemNodes, type HostNode, linkNode, ownNode } from "./host-node.ts";
import { SOURCES } from "./sources.ts";
import { type Toolchain, ToolchainError, type ToolName } from "./types.ts";
import { newestIn, pickVersion, rangeOf } from "./versions.ts";

const READY_MARK = ".regreen-ready";
const VERSION_LIST_LIFE_MS = 60 * 60_000;
/** These name a moving version, so what is installed may no longer be it. */
const MOVING = /^(latest|current|node|stable|oldstable)$/;

/**
 * Installs tools once, outside every sandbox. An installation cannot be moved, so each goes into a folder of its
 * own and counts only once it is marked ready. That needs no lock, and a crash leaves nothing half usable.
 */
export class ToolchainStore {
  readonly #dir: string;
  readonly #installing = new Map<string, Promise<string>>();
  readonly #offered = new Map<ToolName, { versions: string[]; until: number }>();
  #systemNodes?: Promise<HostNode[]>;

  constructor(dir: string) {
    this.#dir = dir;
  }

  /** `wanted` is written as in a workflow: `22`, `3.12.x`, `lts/*`, `stable`, or empty for any. */
  provide(tool: ToolName, wanted = "", signal?: AbortSignal): Promise<Toolchain> {
    // An abort ends the wait. The install goes on, since the next attempt will need it.
    const provided = this.#provide(tool, wanted);
    if (!signal) return provided;
    return new Promise((resolve, reject) => {
      const listening = addAbortListener(signal, () => reject(signal.reason));
      provided.then(resolve, reject).finally(() => listening[Symbol.dispose]());
    });
  }

  async #provide(tool: ToolName, wanted: string): Promise<Toolchain> {
    const range = rangeOf(tool, wanted);
    const moving = MOVING.test(wanted);
    const hostNode = tool === "node" && !moving ? await this.#hostNode(range) : undefined;
    if (hostNode) return hostNode;

    try {
      const installed = moving ? undefined : newestIn(range, [...(await this.#installed(tool)).keys()]);
      const version = installed ?? (await this.#choose(tool, wanted));
      const source = SOURCES[tool];
      const prefix = await this.#ensure(tool, version, (folder) => source.install(version, folder));
      const label = newestIn(range, [version])
        ? `${tool} ${version}`
        : `${tool} ${version} (for ${wanted.split("+")[0]})`;
      return {
        tool,
        version,
        label,
        bin: join(prefix, "bin"),
        readable: [prefix],
        env: source.env?.(prefix) ?? {},
      };
    } catch (error) {
      throw new ToolchainError(
        `${`${tool} ${wanted}`.trim()} cannot be installed: ${(error as Error).message}`,
      );
    }
  }

  async #hostNode(range: string): Promise<Toolchain | undefined> {
    const fits = (node: HostNode): boolean => newestIn(range, [node.version]) !== undefined;
    if (!fits(ownNode)) this.#systemNodes ??= findSystemNodes();
    const node = fits(ownNode) ? ownNode : (await this.#systemNodes)?.find(fits);
    if (!node) return undefined;
    const name = `host${node.folder.replaceAll(/\W/g, ".")}`;
    const prefix = await this.#ensure(name, node.version, (folder) => linkNode(node, join(folder, "bin")));
    const { version } = node;
    const readable = node === ownNode ? [prefix] : [prefix, dirname(node.folder)];
    return { tool: "node", version, label: `node ${version}`, bin: join(prefix, "bin"), readable, env: {} };
  }

  async #choose(tool: ToolName, wanted: string): Promise<string> {
    let offered = this.#offered.get(tool);
    if (!offered || offered.until < Date.now()) {
      offered = { versions: await SOURCES[tool].versions(), until: Date.now() + VERSION_LIST_LIFE_MS };
      this.#offered.set(tool, offered);
    }
    const version = pickVersion(tool, wanted, offered.versions);
    if (!version) throw new ToolchainError(`${SOURCES[tool].name} has no such version.`);
    return version;
  }

  /** The ready folders of a tool, by version. */
  async #installed(name: string): Promise<Map<string, string>> {
    const folder = join(this.#dir, name);
    const entries = existsSync(folder) ? await readdir(folder) : [];
    const ready = entries.filter((entry) => existsSync(join(folder, entry, READY_MARK)));
    return new Map(ready.map((entry) => [entry.slice(0, entry.lastIndexOf("-")), join(folder, entry)]));
  }

  #ensure(name: string, version: string, install: (prefix: string) => Promise<void>): Promise<string> {
    const key = `${name} ${version}`;
    const pending =
      this.#installing.get(key) ??
      this.#findOrInstall(name, version, install).finally(() => this.#installing.delete(key));
    this.#installing.set(key, pending);
    return pending;
  }

  async #findOrInstall(
    name: string,
    version: string,
    install: (prefix: string) => Promise<void>,
  ): Promise<string> {
    const ready = (await this.#installed(name)).get(version);
    if (ready) return ready;
    const prefix = join(this.#dir, name, `${version}-${randomBytes(3).toString("hex")}`);
    await mkdir(dirname(prefix), { recursive: true });
    try {
      await install(prefix);
      await writeFile(join(prefix, READY_MARK), "");
      return prefix;
    } catch (error) {
      await rm(prefix, { recursive: true, force: true });
      throw error;
    }
  }
}
