import { resolve } from "node:path";
import type { SandboxSettings } from "./driver.ts";
import { BubblewrapDriver } from "./drivers/bubblewrap.ts";
import { unconfinedDriver } from "./drivers/none.ts";
import { UidDriver } from "./drivers/uid.ts";
import { LAUNCHER_VARIABLE } from "./launcher/messages.ts";
import { DrivenSandbox } from "./sandbox.ts";
import { selfTest } from "./self-test.ts";
import type { Sandbox } from "./types.ts";

export type SandboxChoice = { sandbox: Sandbox } | { sandbox: undefined; reason: string };

/** The sandbox that passes its self-test here, or what to change so that one does. */
export async function selectSandbox(given: SandboxSettings): Promise<SandboxChoice> {
  if (process.platform !== "linux") {
    return { sandbox: undefined, reason: "The sandbox needs Linux. Run Regreen in its container." };
  }
  const settings = { ...given, dir: resolve(given.dir) };
  const isLaunched = settings.env[LAUNCHER_VARIABLE] && process.connected;
  const driver = isLaunched ? new UidDriver(settings.options) : new BubblewrapDriver(settings);
  const sandbox = new DrivenSandbox(driver, settings);
  try {
    await selfTest(sandbox, settings);
    return { sandbox };
  } catch (error) {
    await sandbox.close();
    const cause = (error as Error).message.trim();
    return {
      sandbox: undefined,
      reason: `The ${driver.name} sandbox does not work here (${cause}). ${driver.advice}`,
    };
  }
}

/** Runs commands as Regreen's own user, with nothing hidden from them but its environment. */
export function unsandboxed(settings: SandboxSettings): Sandbox {
  return new DrivenSandbox(unconfinedDriver(settings.env), { ...settings, dir: resolve(settings.dir) });
}
