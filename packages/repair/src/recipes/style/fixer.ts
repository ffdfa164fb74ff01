import { posix } from "node:path";
import { quoteForShell } from "@regreen/replay";
import type { ChangedFile } from "@regreen/workspace";
import { isYarnBerry } from "../locks/yarn.ts";
import type { Kitchen } from "../recipe.ts";
import { callsOf, logText, type Scene, type StepCommand, upFrom } from "../scene.ts";

const CUT_SHORT = /^Diagnostics not shown: /m;

/** A formatter or linter, and how its check becomes a fix. */
export interface Fixer {
  /** As `LogReport.tool` names it. */
  tool: string;
  isCall(command: StepCommand): boolean;
  /** The check's arguments, changed so that the tool writes. */
  writing(args: string[]): string[];
  /** It expands globs itself. */
  globs?: boolean;
  /** Its usual launcher and arguments, for a job that calls it in a way that cannot be followed. */
  usual: [launcher: string[], args: string[]];
}

export interface FixerRun {
  calls: StepCommand[];
  mayChange(path: string): boolean;
}

/**
 * Runs the job's own call of a tool again, with its launcher, flags and targets, so that it writes. What the
 * log names only selects among tracked files.
 */
export async function runFixer(kitchen: Kitchen, fixer: Fixer): Promise<FixerRun | string> {
  const found = callsOf(kitchen, fixer.isCall);
  const calls = found.length > 0 ? found : [usualCall(kitchen, fixer)];
  const { report } = kitchen;
  // Where the log does not list them all, the files complained of are those that the tool changes.
  const listsFiles = report.tool === fixer.tool && !CUT_SHORT.test(logText(report));
  const mentions = listsFiles ? report.files.map(({ path }) => path) : [];
  const complained = new Set(mentions.flatMap((mention) => trackedAs(mention, calls, kitchen)));
  if (mentions.length > 0 && complained.size === 0) return "the log names no file that git tracks";

  const scripts = new Set<string>();
  for (const call of calls) {
    const words = [...(await launcherOf(kitchen, call)), ...argumentsOf(fixer, call, [...complained])];
    const script = [...surroundings(kitchen, call), words.map(quoteForShell).join(" ")].join("\n");
    // A tool fails when it cannot mend everything, and what it did mend still counts.
    if (!scripts.has(call.directory + script)) await kitchen.shell(script, call.directory);
    scripts.add(call.directory + script);
  }
  const allowed = mentions.length > 0 ? complained : kitchen.tracked;
  return { calls, mayChange: (path) => allowed.has(path) };
}

export function without(args: string[], unwanted: RegExp): string[] {
  return args.filter((arg) => !unwanted.test(arg));
}

/** Says which file was not simply edited, or else what `judge` finds wrong with the first edit. */
export function checkEdits(
  changes: ChangedFile[],
  judge: (path: string, before: string, after: string) => string | undefined,
): string | undefined {
  for (const { path, mode, before, after } of changes) {
    if (!before || !after || !mode.startsWith("100")) return `it adds, removes or replaces ${path}`;
    const fault = judge(path, before.toString(), after.toString());
    if (fault) return fault;
  }
  return undefined;
}

function usualCall({ commands, step = 0 }: Scene, { tool, usual: [launcher, args] }: Fixer): StepCommand {
  const directory = commands.find((command) => command.step === step)?.directory ?? ".";
  const place = { step, directory, directories: [directory] };
  return { program: tool, path: tool, launcher, args, through: [], background: false, ...place };
}

/** Tools name files from their own folder, from the root, or by a path of the runner. */
function trackedAs(mention: string, calls: StepCommand[], { tracked }: Scene): string[] {
  const beside = calls.map(({ directory }) => posix.join(directory, mention));
  if (beside.some((path) => tracked.has(path))) return beside.filter((path) => tracked.has(path));
  const parts = mention.split("/");
  const endings = parts.map((_, index) => parts.slice(index).join("/"));
  const longest = (posix.isAbsolute(mention) ? endings : [mention]).find((path) => tracked.has(path));
  return longest ? [longest] : [];
}

async function launcherOf(
  { files }: Scene,
  { launcher, path, through, directory }: StepCommand,
): Promise<string[]> {
  const words = through.includes("xargs") ? [path] : launcher;
  if (!/^(npx )?(prettier|eslint|biome)$/.test(words.join(" "))) return words;
  // Yarn 2 and later may keep no node_modules, so only Yarn itself finds the program.
  const locks = await Promise.all(
    upFrom(directory).map((folder) => files.read(posix.join(folder, "yarn.lock"))),
  );
  return locks.some((lock) => lock && isYarnBerry(lock)) ? ["yarn", "exec", path] : words;
}

/** Targets that the shell or xargs computed are replaced by the files complained of. */
function argumentsOf(
  fixer: Fixer,
  { args, through, directory }: StepCommand,
  complained: string[],
): string[] {
  const computed = args.findIndex((arg) => /[$`]/.test(arg) || (!fixer.globs && /^[\w./]*\*/.test(arg)));
  if (computed === -1 && !through.includes("xargs")) return fixer.writing(args);
  const targets = complained.map((path) => `./${posix.relative(`/${directory}`, `/${path}`)}`);
  const stated = computed === -1 ? args : args.slice(0, computed);
  return [...fixer.writing(stated), ...(targets.length > 0 ? targets : ["."])];
}

/** The PATH that a package script, or a step that enters a virtual environment, gave the tool. */
function surroundings({ commands }: Scene, call: StepCommand): string[] {
  const fromCall = (path: string): string =>
    quoteForShell(`./${posix.relative(`/${call.directory}`, `/${path}`)}`);
  const bins = upFrom(call.directory).map((folder) => `"$PWD"/${fromCall(`${folder}/node_modules/.bin`)}`);
  const activations = commands
    .filter(
      ({ step, path, args }) =>
        step === call.step && /^(source|\.)$/.test(path) && args[0]?.endsWith("/activate"),
    )
    .map(
      ({ directory, args: [file = ""] }) =>
        `source ${posix.isAbsolute(file) ? quoteForShell(file) : fromCall(posix.join(directory, file))}`,
    );
  return [`export PATH=${bins.join(":")}:"$PATH"`, ...activations];
}
