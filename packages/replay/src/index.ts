export { createStores, type Stores } from "@regreen/workspace/toolchains";
export * from "./plan.ts";
export * from "./planning.ts";
export * from "./run/replay.ts";
export * from "./source-tree.ts";
export * from "./types.ts";
