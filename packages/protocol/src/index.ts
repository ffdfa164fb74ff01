export * from "./bot-work.ts";
export * from "./client.ts";
export * from "./commands.ts";
export * from "./entities.ts";
export * from "./operations.ts";
export * from "./signing.ts";
