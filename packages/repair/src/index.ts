export type { LocalSetup, RepairServices } from "./context.ts";
export { standingOf } from "./find-fix.ts";
export { describeProgress } from "./progress.ts";
export { summarise } from "./recipe-repair.ts";
export { repair } from "./repair.ts";
export { testedCommit } from "./tested-commit.ts";
export type * from "./types.ts";
