export * from "./ask-json.ts";
export * from "./budget.ts";
export * from "./connect.ts";
export * from "./conversation.ts";
export * from "./loop.ts";
export * from "./tool.ts";
export * from "./transcript-file.ts";
export * from "./types.ts";
