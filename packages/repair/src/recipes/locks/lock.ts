import type { Kitchen } from "../recipe.ts";
import type { StepCommand } from "../scene.ts";

export interface LockedPackage {
  name: string;
  version: string;
  /** Names. */
  dependsOn: string[];
  /** Where it is fetched from, as far as the lockfile says. */
  addresses: string[];
  checksum?: string;
}

/** What any lockfile says. */
export interface Lock {
  packages: LockedPackage[];
  /** What the project itself asks for. Two requests are the same if their `terms` are. */
  requests: { name: string; terms: string }[];
}

/** One lockfile that is to be brought up to date. */
export interface Relocking {
  kitchen: Kitchen;
  directory: string;
  /** The lockfile before the recipe. */
  text: string;
  lock: Lock;
  /** The repository's manifests and registry settings. An address that they name is the project's own. */
  settings: string[];
  /** The job's own calls of the package manager. */
  calls: StepCommand[];
}

export interface PackageManager {
  /** As `LogReport.tool` names it. */
  tool: string;
  /** The first is the usual one. */
  lockfiles: string[];
  /** The names of its manifests and registry settings. */
  settings: RegExp;
  /** Throws on a file that is no such lockfile. */
  parse(text: string, settings: string[]): Lock;
  /** The command that makes the least change to the lockfile. It runs no install script. */
  command(relocking: Relocking): string[];
  /** Takes the sandbox's own registry addresses out of the new lockfile. */
  restoreAddresses?(text: string, relocking: Relocking): Promise<string>;
}

/** A table of a lockfile, which may be missing. */
export function entriesOf<Value>(table: Record<string, Value> | undefined | null): [string, Value][] {
  return Object.entries(table ?? {});
}

export function namesIn(...tables: (object | undefined)[]): string[] {
  return tables.flatMap((table) => Object.keys(table ?? {}));
}

/** `@scope/name` of `@scope/name@1.2.3`. */
export function nameOf(descriptor: string): string {
  return /^@?[^@]*/.exec(descriptor)?.[0] ?? descriptor;
}
