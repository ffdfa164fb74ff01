import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import pWaitFor from "p-wait-for";
import type { AppEnvironment, RunningApp } from "./installation.ts";

export interface AppProcess extends RunningApp {
  pid: number | undefined;
}

/** Starts `regreen agent` or `regreen proxy` as a process of its own, and waits until it answers. */
export async function launchProcess(
  argv: string[],
  env: AppEnvironment,
  onLine: (line: string) => void,
): Promise<AppProcess> {
  const child = spawn(process.execPath, argv, { env, stdio: ["ignore", "ignore", "pipe"] });
  const end = (): boolean => child.kill();
  // The demo can end abruptly, as when its reader leaves.
  process.once("exit", end);
  const ended = once(child, "close").then(() => process.off("exit", end));
  let lastLine = "";
  createInterface({ input: child.stderr }).on("line", (line) => {
    lastLine = line;
    onLine(line);
  });
  const answers = (): Promise<boolean> =>
    fetch(`http://127.0.0.1:${env.PORT}/healthz`).then(
      ({ ok }) => ok,
      () => false,
    );
  await pWaitFor(async () => child.exitCode !== null || (await answers()), { interval: 20 });
  if (child.exitCode !== null) {
    await ended;
    throw new Error(`regreen ${argv[1]} did not start: ${lastLine}`);
  }
  return {
    pid: child.pid,
    async close() {
      end();
      await ended;
    },
  };
}
