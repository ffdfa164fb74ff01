export { checkTask, type TaskCheck } from "./check-task.ts";
export { type Harness, requireSuiteHidden } from "./harness.ts";
export { runTask } from "./run-task.ts";
export { type Grade, type Refusals, type Summary, summarise, type TaskResult } from "./score.ts";
export { loadTasks, type Task } from "./suite.ts";
