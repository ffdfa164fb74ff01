import { join } from "node:path";
import type { Cell, CellCommand, CommandResult } from "@regreen/workspace";
import { makeScratchFolder, readInside } from "@regreen/workspace/toolchains";
import { quoteForShell } from "../shell/commands.ts";
import { parseAssignments, printedOutputs } from "./file-commands.ts";

const COMMAND_FILES = ["GITHUB_ENV", "GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_STATE"];

export interface Script {
  text: string;
  /** A command line in which `{0}` stands for the script's file. */
  shell: string;
  /** As commands see it. */
  cwd: string;
}

/** A script that leaves a server running, with its own variables. */
export type BackgroundScript = Script & { env: Record<string, string> };

export interface ScriptOptions extends Omit<CellCommand, "argv" | "cwd"> {
  /** No process outlives a command, so these run again first. A server then also serves the patched code. */
  background: BackgroundScript[];
  /** The webhook's payload, for GITHUB_EVENT_PATH. */
  event?: unknown;
  /** Where the script finds the checkout. */
  checkout: string;
}

export interface ScriptResult extends CommandResult {
  env: Record<string, string>;
  /** First on PATH comes first. */
  path: string[];
  outputs: Record<string, string>;
}

/** Runs a script from a file, as the runner does, and reads what it hands on to later steps. */
export async function runScript(
  cell: Cell,
  script: Script,
  { background, event, checkout, ...command }: ScriptOptions,
): Promise<ScriptResult> {
  await using scratch = await makeScratchFolder(cell);
  const files = {
    ...Object.fromEntries(COMMAND_FILES.map((name) => [name, ""])),
    ...(event === undefined ? {} : { GITHUB_EVENT_PATH: JSON.stringify(event) }),
  };
  await Promise.all([
    scratch.write("step.sh", script.text),
    ...background.map(({ text }, index) => scratch.write(`server${index}.sh`, text)),
    ...Object.entries(files).map(([name, content]) => scratch.write(name, content)),
  ]);
  const file = join(scratch.inner, "step.sh");
  const starts = background.map(
    (server, index) =>
      `${commandLine(server, join(scratch.inner, `server${index}.sh`), server.env)} > /dev/null 2>&1`,
  );
  const argv = ["bash", "-c", [...starts, commandLine(script, file)].join("\n")];
  const env = {
    ...command.env,
    ...Object.fromEntries(Object.keys(files).map((name) => [name, join(scratch.inner, name)])),
  };
  const result = await cell.run({ ...command, argv, env });

  const written = (name: string): string => readInside(cell.root, join(scratch.name, name))?.toString() ?? "";
  return {
    ...result,
    // The same failure then reads the same in every cell.
    output: result.output
      .replaceAll(file, "step.sh")
      .replaceAll(`file://${checkout}/`, "")
      .replaceAll(`${checkout}/`, ""),
    env: parseAssignments(written("GITHUB_ENV")),
    path: written("GITHUB_PATH").split("\n").filter(Boolean).reverse(),
    outputs: { ...printedOutputs(result.output), ...parseAssignments(written("GITHUB_OUTPUT")) },
  };
}

/** The script enters its folder itself, so that a missing one fails the step and not the sandbox. */
function commandLine({ shell, cwd }: Script, file: string, env: Record<string, string> = {}): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const words = ["env", ...variables, ...shell.split(/\s+/).map((word) => word.replace("{0}", file))];
  return `(cd ${quoteForShell(cwd)} && exec ${words.map(quoteForShell).join(" ")})`;
}
