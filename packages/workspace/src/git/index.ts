export * from "./mirror.ts";
export * from "./patch.ts";
export * from "./worktree.ts";
