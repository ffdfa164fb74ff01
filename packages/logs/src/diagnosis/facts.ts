import { posix } from "node:path";
import type { Line } from "../input/lines.ts";
import { findAll, findFirst } from "../search.ts";
import type { FileMention, LogReport } from "../types.ts";

const MERGE = /^HEAD is now at [\da-f]+ Merge (?<head>[\da-f]{40,64}) into (?<target>[\da-f]{40,64})$/;
const CACHE = /^(?:Cache restored from key: |Restored from cache key ")(?<key>[^"]+)/;
const STATED_CHECKOUT =
  /^(?:Working directory is '|(?:Initialized empty|Reinitialized existing) Git repository in |Running on \S+ in |Building .{0,80}in workspace |rootdir: )(?<root>[^']+?)(?:'|\/\.git\/)?$/;
const USUAL_CHECKOUT =
  /^(?:\/(?:home|Users)\/runner\/work|\/__w|[A-Z]:\/a|\/builds|\/home\/travis\/build)\/[^/]+\/[^/]+\/|^\/github\/workspace\//;

/** The first such line is the checkout's own. A later one may come from the job, which can print anything. */
export function findTestedMerge(lines: Line[]): LogReport["testedMerge"] {
  const { head, target } = findFirst(lines, MERGE)?.groups ?? {};
  return head && target ? { head, target } : undefined;
}

export function findCacheKey(lines: Line[]): string | undefined {
  return findAll(lines, CACHE).findLast(({ line }) => line.role === "output")?.groups.key;
}

/** Makes paths relative to the checkout, and drops those named twice. */
export function locateFiles(files: FileMention[], lines: Line[]): FileMention[] {
  const stated = findFirst(lines, STATED_CHECKOUT)?.groups.root;
  const root = stated && `${withSlashes(stated)}/`;
  const located = files.map((file) => {
    const path = withSlashes(file.path);
    const relative =
      root && path.startsWith(root) ? path.slice(root.length) : path.replace(USUAL_CHECKOUT, "");
    return { ...file, path: posix.normalize(relative) };
  });
  return [...new Map(located.map((file) => [`${file.path}:${file.line}`, file])).values()];
}

function withSlashes(path: string): string {
  return path.replace(/^file:\/\//, "").replaceAll("\\", "/");
}
