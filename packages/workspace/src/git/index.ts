export * from "./local-checkout.ts";
export * from "./mirror.ts";
export * from "./patch.ts";
export * from "./worktree.ts";
