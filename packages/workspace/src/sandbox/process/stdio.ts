import type { StdioOptions } from "node:child_process";
import { openSync, readdirSync } from "node:fs";
import { readProcessFile } from "./table.ts";

const CLOSE_ON_EXEC = 0o2000000;

let covers: Map<number, number> | undefined;

function isInherited(fd: number): boolean {
  const flags = /^flags:\t(\d+)/m.exec(readProcessFile("self", `fdinfo/${fd}`) ?? "")?.[1];
  return fd > 2 && flags !== undefined && (Number.parseInt(flags, 8) & CLOSE_ON_EXEC) === 0;
}

/**
 * Stdio for a child that gets these streams and no others. Node passes on the files and sockets that
 * Regreen's own parent left open, and cannot close them, so /dev/null takes their places.
 */
export function onlyStdio(streams: (number | "ignore" | "pipe")[]): StdioOptions {
  covers ??= new Map(
    readdirSync("/proc/self/fd")
      .map(Number)
      .filter(isInherited)
      .map((fd) => [fd, openSync("/dev/null", "r")]),
  );
  const length = Math.max(streams.length - 1, ...covers.keys()) + 1;
  return Array.from({ length }, (_, fd) => streams[fd] ?? covers?.get(fd) ?? "ignore");
}
