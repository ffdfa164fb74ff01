import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { becomeUser } from "../process/confine.ts";
import { runProgram } from "../process/programs.ts";
import { type ProcessInfo, readProcesses, signalProcess } from "../process/table.ts";

const SHARED_FOLDERS = ["/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock"];

function processesOf(uid: number): ProcessInfo[] {
  return readProcesses().filter((info) => info.uid === uid && !info.isZombie);
}

/** A uid's signal to -1 reaches all of its own processes in one step, so none can fork away from it. */
export async function signalUser(uid: number, signal: "STOP" | "CONT" | "KILL"): Promise<void> {
  const argv = [...becomeUser(uid), "sh", "-c", `kill -s ${signal} -- -1; true`];
  while ((await runProgram(argv, { cwd: "/", timeout: 5000, reject: false })).failed) {
    // The sender itself was hit by one of the uid's processes.
    for (const { pid } of processesOf(uid)) signalProcess(pid, `SIG${signal}`);
    await sleep(10);
  }
}

/** Kills the uid's processes, or those in one of some groups, and waits until they are gone. Stop them first. */
export async function killProcesses(uid: number, among?: number[]): Promise<void> {
  for (;;) {
    const left = processesOf(uid).filter(
      ({ groups }) => among?.some((group) => groups.includes(group)) ?? true,
    );
    if (left.length === 0) return;
    for (const { pid } of left) signalProcess(pid, "SIGKILL");
    await sleep(1);
  }
}

/** Removes what the next holder of the uid could otherwise find. */
export async function removeTraces(uid: number): Promise<void> {
  const remove = ["-uid", String(uid), "-prune", "-execdir", "rm", "-rf", "{}", "+"];
  const folders = SHARED_FOLDERS.filter(existsSync);
  await runProgram(["find", ...folders, "-ignore_readdir_race", "-xdev", ...remove], { cwd: "/" });
  // It complains of each object of another owner, which it may not remove.
  await runProgram(["ipcrm", "--all"], { uid, gid: uid, cwd: "/", reject: false });
}
