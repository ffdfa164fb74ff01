import { existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";

export const SYSTEM_PATH = ["/usr/local/sbin", "/usr/local/bin", "/usr/sbin", "/usr/bin", "/sbin", "/bin"];

/** The whole environment of the sandbox's own programs. */
export const SYSTEM_ENV = { PATH: SYSTEM_PATH.join(":"), LC_ALL: "C" };

export interface ProgramOptions {
  reject?: boolean;
  input?: string;
  cwd?: string;
  uid?: number;
  gid?: number;
  timeout?: number;
}

export async function runProgram(
  [program = "", ...args]: string[],
  { reject = true, ...options }: ProgramOptions = {},
): Promise<{ failed: boolean; stdout: string }> {
  const result = await execa(program, args, {
    env: SYSTEM_ENV,
    extendEnv: false,
    killSignal: "SIGKILL",
    reject: false,
    ...options,
  });
  if (result.failed && reject) throw new Error(result.stderr || result.shortMessage);
  return result;
}

export function findProgram(name: string, folders: string[] = SYSTEM_PATH): string {
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new Error(`${name} is not installed`);
  return path;
}

/** `prefix` is a way to run `du` where it can enter every folder. */
export async function diskUsage(folder: string, prefix: string[] = []): Promise<number> {
  // It fails when a file goes while it counts, and still prints the sum.
  const { stdout } = await runProgram([...prefix, "du", "-sk", "."], { cwd: folder, reject: false });
  return Number.parseInt(stdout, 10) * 1024;
}
