export { judgePatch } from "./judge.ts";
export { isTestPath } from "./paths.ts";
export * from "./types.ts";
