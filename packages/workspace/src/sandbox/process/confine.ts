import type { SandboxOptions } from "@regreen/config";
import type { Command } from "../driver.ts";
import { MEGABYTE } from "../watchdog.ts";
import { findProgram } from "./programs.ts";

export type KernelLimits = Pick<SandboxOptions, "processes" | "diskMb">;

/** The start of a command line that gives up root for good. */
export function becomeUser(uid: number, group: number = uid): string[] {
  return [
    findProgram("setpriv"),
    `--reuid=${uid}`,
    `--regid=${uid}`,
    `--groups=${group}`,
    "--no-new-privs",
    "--inh-caps=-all",
  ];
}

/**
 * The command line that runs a command within its limits. The command's folder and environment are applied
 * here, after privileges are gone, so that a variable such as LD_PRELOAD reaches no privileged program.
 */
export function limited({ argv, cwd, env }: Command, limits: KernelLimits): string[] {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  return [
    // When the machine runs out of memory, the kernel picks the command and not Regreen.
    ...[findProgram("choom"), "--adjust=1000", "--"],
    ...[findProgram("env"), "-i", `--chdir=${cwd}`, "--", ...variables],
    // The kernel's cap is above the watchdog's, which can name the limit that was passed.
    ...[
      findProgram("prlimit"),
      `--nproc=${2 * limits.processes}`,
      `--fsize=${limits.diskMb * MEGABYTE}`,
      "--core=0",
      "--",
    ],
    ...argv,
  ];
}
