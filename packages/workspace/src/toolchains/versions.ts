import semver from "semver";
import { ToolchainError, type ToolName } from "./types.ts";

const NEWEST = /^(|\*|x|latest|current|node|stable|latest-known)$/;
const NODE_CODENAMES = [
  "argon",
  "boron",
  "carbon",
  "dubnium",
  "erbium",
  "fermium",
  "gallium",
  "hydrogen",
  "iron",
  "jod",
  "krypton",
];
/** Tools whose second number is the one that breaks things, as in Python 3.12 or Go 1.24. */
const MINOR_LINES = new Set<ToolName>(["python", "go", "rust", "uv", "ruff"]);

/** Node's long-term lines, newest first. Each starts in October: even majors up to 26, then all. */
function nodeLtsLines(now: Date): number[] {
  const year = now.getUTCFullYear() - (now.getUTCMonth() >= 10 ? 0 : 1);
  return Array.from({ length: year - 2014 }, (_, age) => year - age).map((started) =>
    started <= 2026 ? (started - 2013) * 2 : started - 2000,
  );
}

function nodeLtsRange(alias: string): string {
  const named = NODE_CODENAMES.indexOf(alias);
  if (named >= 0) return String(4 + named * 2);
  return String(nodeLtsLines(new Date())[alias === "*" ? 0 : -Number(alias)]);
}

/** Python's `>=3.9,<4`, `==3.12.*` and `~=3.11`, and Go's `go1.24.1`, in npm's notation. */
function inNpmNotation(version: string): string {
  return version
    .replace(/^(go|python-?|cpython[-@]?)(?=\d)/, "")
    .replace(/\+.*|-dev$/, "")
    .replace(/!=\s*[\d.*]+/g, "")
    .replace(/~=\s*(\d+\.\d+\.\d+)/g, "~$1")
    .replace(/~=\s*/g, "^")
    .replace(/={2,}/g, "")
    .replaceAll(",", " ");
}

/** Python's build without the global lock, as in `3.14t`. */
export function isFreeThreaded(tool: ToolName, wanted: string): boolean {
  return tool === "python" && /^\d[\d.]*t(-dev)?$/.test(wanted.trim());
}

/** The semver range behind a version as workflows and version files write it; null for a nightly or the like. */
function toRange(tool: ToolName, wanted: string): string | null {
  const version = wanted.trim().toLowerCase();
  if (NEWEST.test(version) || (tool === "go" && version === "oldstable")) return "*";
  if (tool === "node" && version.startsWith("lts/")) return semver.validRange(nodeLtsRange(version.slice(4)));
  if (tool === "java")
    return semver.validRange(version.replace(/^1\.(?=\d)/, "").replace(/^(\d+)\..*/, "$1"));
  const range = inNpmNotation(isFreeThreaded(tool, version) ? version.replace("t", "") : version);
  return /\d-?[a-wyz]/.test(range) ? null : semver.validRange(range);
}

/** A sentence, if no released build can match the version. It asks no registry. */
export function whyUnavailable(tool: ToolName, wanted: string): string | undefined {
  if (toRange(tool, wanted) !== null) return undefined;
  return `${tool} ${wanted} is not a numbered release, and Regreen installs only those.`;
}

export function rangeOf(tool: ToolName, wanted: string): string {
  const range = toRange(tool, wanted);
  if (range === null) throw new ToolchainError(whyUnavailable(tool, wanted));
  return range;
}

/** The newest release in the range. Versions such as `16.4` and `17.0.5.8` are compared by their first numbers. */
export function newestIn(range: string, versions: string[]): string | undefined {
  return releases(versions).findLast((version) => semver.satisfies(numbersOf(version), range));
}

export function pickVersion(tool: ToolName, wanted: string, offered: string[]): string | undefined {
  const range = rangeOf(tool, wanted);
  const newest = newestIn(range, offered);
  if (newest && wanted === "oldstable") return newestIn(`<${lineOf(tool, newest)}`, offered);
  return newest ?? nearestInLine(tool, range, offered);
}

/** conda-forge does not build every release, so the next one of the same line stands in. */
function nearestInLine(tool: ToolName, range: string, offered: string[]): string | undefined {
  const lowest = semver.minVersion(range)?.version;
  if (!lowest) return undefined;
  const line = releases(offered).filter((version) => lineOf(tool, version) === lineOf(tool, lowest));
  return line.find((version) => semver.gt(numbersOf(version), lowest)) ?? line.at(-1);
}

function lineOf(tool: ToolName, version: string): string {
  return version
    .split(".")
    .slice(0, MINOR_LINES.has(tool) ? 2 : 1)
    .join(".");
}

function releases(versions: string[]): string[] {
  return versions
    .filter((version) => /^\d+(\.\d+)*$/.test(version))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}

function numbersOf(version: string): string {
  return semver.coerce(version)?.version ?? "0.0.0";
}
