import { posix } from "node:path";
import type { LogReport } from "@regreen/logs";
import { type Plan, type ReachedCommand, reachableCommands, remembering } from "@regreen/replay";
import type { CommitFiles } from "@regreen/workspace";

export interface StepCommand extends ReachedCommand {
  step: number;
  /** Relative to the repository's root; "." is the root. */
  directory: string;
}

/** What a recipe can know of a failure without running anything. */
export interface Scene {
  report: LogReport;
  plan: Plan;
  /** The step that failed, where that is known. */
  step: number | undefined;
  /** All that the job runs, through package scripts and make targets too. */
  commands: StepCommand[];
  /** The files as they were before this recipe. */
  files: CommitFiles;
  tracked: Set<string>;
}

export async function surveyScene(
  commitFiles: CommitFiles,
  plan: Plan,
  failedStep: number | undefined,
  report: LogReport,
  directoryOf: (step: number) => string = (step) => plan.steps[step]?.directory ?? "",
): Promise<Scene> {
  const files = remembering(commitFiles);
  const paths = await files.list("");
  const exists = (folder: string): boolean =>
    folder === "." || paths.some((path) => path.startsWith(`${folder}/`));
  const perStep = plan.steps.map(async ({ task, role, command }, step) => {
    if (task.kind !== "script" || role === "deploy") return [];
    const script = typeof task.script === "string" ? task.script : command;
    const reached = await reachableCommands(script, { files, directory: directoryOf(step) });
    return reached.map((found) => ({
      ...found,
      step,
      directory: found.directories.map(plainFolder).findLast(exists) ?? ".",
    }));
  });
  const commands = (await Promise.all(perStep)).flat();
  return { report, plan, step: failedStep, commands, files: commitFiles, tracked: new Set(paths) };
}

/** The job's calls of some tool: the failed step's own, or else those of the nearest step that has any. */
export function callsOf(
  { commands, step = 0 }: Scene,
  isCall: (command: StepCommand) => boolean,
): StepCommand[] {
  const calls = commands.filter(isCall);
  const nearest = calls.findLast((call) => call.step <= step) ?? calls[0];
  return calls.filter((call) => call.step === nearest?.step);
}

/** The values of an option, written as `--name value` or `--name=value`. */
export function optionValues({ args }: StepCommand, name: RegExp): string[] {
  const words = args.flatMap((arg) => /^(--[^=]+)=(.*)$/.exec(arg)?.slice(1) ?? [arg]);
  return words.filter((_, index) => name.test(words[index - 1] ?? ""));
}

/** A folder and those above it, up to the root. */
export function upFrom(directory: string): string[] {
  const parts = plainFolder(directory).split("/");
  const folders = parts.map((_, index) => parts.slice(0, parts.length - index).join("/"));
  return [...new Set([...folders, "."])];
}

/** The log's lines. They are outside text. */
export function logText({ excerpt }: LogReport): string {
  return excerpt.map(({ text }) => text).join("\n");
}

function plainFolder(folder: string): string {
  return posix.normalize(folder).replace(/\/$/, "");
}
