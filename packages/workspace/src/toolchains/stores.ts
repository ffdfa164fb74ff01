import { join, resolve } from "node:path";
import { DependencyCache } from "./dependency-cache.ts";
import { ToolchainStore } from "./store.ts";

/** What is kept from one replay to the next. */
export interface Stores {
  toolchains: ToolchainStore;
  dependencies: DependencyCache;
}

/** Touches no file until something is stored. Several processes may share one folder. */
export function createStores({ dir }: { dir: string }): Stores {
  return {
    toolchains: new ToolchainStore(join(resolve(dir), "toolchains")),
    dependencies: new DependencyCache(join(resolve(dir), "dependencies")),
  };
}
