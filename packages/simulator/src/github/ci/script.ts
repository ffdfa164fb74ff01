import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import type { JobLog } from "./job-log.ts";
import type { Machine } from "./machine.ts";

export interface Script {
  number: number;
  text: string;
  shell: string | undefined;
  directory: string;
  /** The workflow's variables, which the log shows. */
  env: Record<string, string>;
  runnerEnv: Record<string, string>;
  path: string[];
  timeoutMs: number;
}

export interface ScriptResult {
  exitCode: number;
  timedOut: boolean;
  env: Record<string, string>;
  outputs: Record<string, string>;
  path: string[];
}

const DEFAULT_SHELL = "bash -e {0}";
const SHELLS: Record<string, string> = {
  bash: "bash --noprofile --norc -e -o pipefail {0}",
  sh: "sh -e {0}",
  python: "python3 {0}",
};
const COMMAND_FILES = ["ENV", "PATH", "OUTPUT", "STEP_SUMMARY"];

/** Runs a `run` step, and reads what it wrote to `GITHUB_ENV`, `GITHUB_PATH` and `GITHUB_OUTPUT`. */
export async function runScript(machine: Machine, log: JobLog, script: Script): Promise<ScriptResult> {
  const outer = (name: string): string => join(machine.root, "tmp", `step-${script.number}-${name}`);
  const inner = (name: string): string => join(machine.innerRoot, relative(machine.root, outer(name)));
  const shell = script.shell ? (SHELLS[script.shell] ?? script.shell) : DEFAULT_SHELL;
  log.openScript(script.text, shell.replace(/^(?=(ba)?sh )/, "/usr/bin/"), script.env);

  const cwd = resolve(machine.innerRoot, "work", script.directory);
  if (!existsSync(join(machine.root, relative(machine.innerRoot, cwd)))) {
    log.error(
      `An error occurred trying to start process with working directory '${cwd}'. No such file or directory`,
    );
    return { exitCode: 1, timedOut: false, env: {}, outputs: {}, path: [] };
  }
  await Promise.all([
    writeFile(outer("script"), script.text),
    ...COMMAND_FILES.map((name) => writeFile(outer(name), "")),
  ]);
  const files = Object.fromEntries(COMMAND_FILES.map((name) => [`GITHUB_${name}`, inner(name)]));
  const { exitCode, limit } = await machine.run({
    argv: shell.split(" ").map((word) => word.replace("{0}", inner("script"))),
    cwd,
    env: { ...script.runnerEnv, ...script.env, ...files },
    path: script.path,
    timeoutMs: script.timeoutMs,
    onOutput: (text) => log.output(text),
  });
  const timedOut = limit === "time";
  log.closeScript(timedOut ? 0 : exitCode);

  const written = (name: string): Promise<string> => readFile(outer(name), "utf8");
  const [env, outputs, path] = await Promise.all([written("ENV"), written("OUTPUT"), written("PATH")]);
  return {
    exitCode,
    timedOut,
    env: assignments(env),
    outputs: assignments(outputs),
    path: path.split("\n").filter(Boolean),
  };
}

/** Reads `name=value` lines and `name<<END` blocks. */
function assignments(text: string): Record<string, string> {
  const matches = text.matchAll(/^([^=<\n]+)(?:=(.*)|<<(.+)\n([\s\S]*?)\n?^\3)$/gm);
  return Object.fromEntries([...matches].map(([, name, value, , block]) => [name, value ?? block]));
}
