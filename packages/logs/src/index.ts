export { takeCensus } from "./census.ts";
export { sameFailure } from "./diagnosis/identity.ts";
export { formatExcerpt } from "./excerpt/format.ts";
export { readLog } from "./read-log.ts";
export * from "./types.ts";
