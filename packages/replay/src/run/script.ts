import { writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Cell, CellCommand, CommandResult } from "@regreen/workspace";
import { makeScratchFolder, readInside } from "@regreen/workspace/toolchains";
import { parseAssignments, printedOutputs } from "./file-commands.ts";

const COMMAND_FILES = ["GITHUB_ENV", "GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_STATE"];

export interface ScriptResult extends CommandResult {
  env: Record<string, string>;
  /** First on PATH comes first. */
  path: string[];
  outputs: Record<string, string>;
}

/** Runs a script from a file, as the runner does, and reads what it hands on to later steps. */
export async function runScript(
  cell: Cell,
  script: string,
  shell: string,
  command: Omit<CellCommand, "argv">,
): Promise<ScriptResult> {
  await using scratch = await makeScratchFolder(cell);
  const file = join(scratch.inner, "step.sh");
  await Promise.all([
    writeFile(join(scratch.outer, "step.sh"), script),
    ...COMMAND_FILES.map((name) => writeFile(join(scratch.outer, name), "")),
  ]);
  const { cwd = ".", ...rest } = command;
  const env = {
    ...command.env,
    ...Object.fromEntries(COMMAND_FILES.map((name) => [name, join(scratch.inner, name)])),
  };
  // A folder that is missing fails the step, and not the sandbox.
  const argv = ["env", "--chdir", cwd, "--", ...shell.split(/\s+/).map((word) => word.replace("{0}", file))];
  const result = await cell.run({ ...rest, argv, env });

  const written = (name: string): string =>
    readInside(cell.root, join(basename(scratch.outer), name))?.toString() ?? "";
  return {
    ...result,
    // The same failure then reads the same in every cell.
    output: result.output
      .replaceAll(file, "step.sh")
      .replaceAll(`file://${cell.innerRoot}/work/`, "")
      .replaceAll(`${cell.innerRoot}/work/`, ""),
    env: parseAssignments(written("GITHUB_ENV")),
    path: written("GITHUB_PATH").split("\n").filter(Boolean).reverse(),
    outputs: { ...printedOutputs(result.output), ...parseAssignments(written("GITHUB_OUTPUT")) },
  };
}
