export { judgePatch } from "./judge.ts";
export { isCheckScriptPath, isTestPath } from "./paths.ts";
export * from "./types.ts";
