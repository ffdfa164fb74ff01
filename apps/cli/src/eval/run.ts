import { mkdir, mkdtemp, mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { SetupError } from "@regreen/config";
import {
  checkTask,
  type Harness,
  loadTasks,
  requireSuiteHidden,
  runTask,
  type Summary,
  summarise,
  type Task,
  type TaskResult,
} from "@regreen/evaluation";
import { selectSandbox } from "@regreen/workspace";
import PQueue from "p-queue";
import { INTERRUPTED, progressPrinter, requestFor, userSetup } from "../local-repair.ts";
import { interruptSignal } from "../terminal.ts";
import { renderCheck, renderChecks, renderList, renderReport } from "./render.ts";

export interface EvalOptions {
  task?: string[];
  list?: boolean;
  jobs: number;
  keep?: string;
  checkSuite?: boolean;
  json?: boolean;
}

export async function runEval(options: EvalOptions): Promise<number> {
  const tasks = loadTasks(options.task);
  if (options.list) {
    const listed = tasks.map(({ name, language }) => ({ name, language }));
    console.log(options.json ? JSON.stringify({ tasks: listed }) : renderList(listed));
    return 0;
  }

  const { env } = process;
  const { sandboxOptions, ...services } = userSetup(env);
  if (!services.models && !options.checkSuite) {
    throw new SetupError(
      "The evaluation needs a model: set REGREEN_MODEL with OPENAI_BASE_URL or OPENAI_API_KEY, or name a REGREEN_CONFIG that has `models`.",
    );
  }
  const signal = interruptSignal();
  await using scratch = await mkdtempDisposable(join(tmpdir(), "regreen-"));
  const choice = await selectSandbox({ dir: scratch.path, options: sandboxOptions, env });
  if (!choice.sandbox) throw new SetupError(choice.reason);
  const harness = { services: { ...services, sandbox: choice.sandbox }, requestFor, signal };
  try {
    return await (options.checkSuite ? checkSuite : evaluate)(harness, tasks, options);
  } catch (error) {
    if (signal.aborted) return INTERRUPTED;
    throw error;
  } finally {
    await choice.sandbox.close();
  }
}

async function checkSuite(harness: Harness, tasks: Task[], options: EvalOptions): Promise<number> {
  const checks = await eachTask(harness, tasks, options.jobs, async (task) => {
    const check = await checkTask(harness, task);
    console.error(renderCheck(check));
    return check;
  });
  console.log(options.json ? JSON.stringify({ tasks: checks }) : renderChecks(checks));
  return checks.some(({ problems }) => problems.length > 0) ? 1 : 0;
}

async function evaluate(harness: Harness, tasks: Task[], options: EvalOptions): Promise<number> {
  await requireSuiteHidden(harness);
  const { redactor, models } = harness.services;
  const kept = options.keep === undefined ? undefined : await newFolderIn(options.keep);
  const results = await eachTask(harness, tasks, options.jobs, async (task): Promise<TaskResult> => {
    const onEvent = progressPrinter(redactor, kept && join(kept, `${task.name}.jsonl`), `${task.name}  `);
    const result = redactor.value(await runTask(harness, task, onEvent));
    console.error(`${task.name}  ${result.grade}`);
    if (kept) await writeFile(join(kept, `${task.name}.result.json`), `${JSON.stringify(result, null, 2)}\n`);
    return result;
  });
  const report = {
    models: { repair: models?.repair.name, review: models?.review.name },
    tasks: results,
    summary: summarise(results),
    kept,
  };
  console.log(options.json ? JSON.stringify(report) : `\n${renderReport(report)}`);
  return exitCodeFor(report.summary);
}

/** Waits for all tasks even when one throws, so that each has cleaned up before the sandbox closes. */
async function eachTask<Result>(
  { signal }: Harness,
  tasks: Task[],
  concurrency: number,
  work: (task: Task) => Promise<Result>,
): Promise<Result[]> {
  const queue = new PQueue({ concurrency });
  const jobs = tasks.map((task) => () => {
    signal.throwIfAborted();
    return work(task);
  });
  try {
    return await queue.addAll(jobs);
  } finally {
    queue.clear();
    await queue.onIdle();
  }
}

/** A run never overwrites or appends to an earlier one's files. */
async function newFolderIn(dir: string): Promise<string> {
  try {
    await mkdir(dir, { recursive: true });
    return await mkdtemp(join(dir, "run-"));
  } catch (error) {
    throw new SetupError(`--keep cannot write to "${dir}": ${(error as Error).message}`);
  }
}

function exitCodeFor({ grades }: Summary): number {
  if (grades["model-failed"] + grades["environment-failed"] > 0) return 2;
  return grades.wrong + grades.missed > 0 ? 1 : 0;
}
