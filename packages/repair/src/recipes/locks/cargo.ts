import semver from "semver";
import { parse as parseToml } from "smol-toml";
import { entriesOf, type Lock, type PackageManager } from "./lock.ts";

/** Cargo writes this source for the default registry, whichever mirror stands in for it. */
const DEFAULT_SOURCE = /^registry\+https:\/\/github\.com\/rust-lang\/[^/]+$/;

interface Entry {
  name: string;
  version: string;
  source?: string;
  checksum?: string;
  dependencies?: string[];
}

type Dependency = string | { version?: string; package?: string };

/** The dependencies of a manifest, in whichever table: a target's, the workspace's or its own. */
function dependenciesIn(table: unknown): [string, Dependency][] {
  if (typeof table !== "object" || table === null) return [];
  return Object.entries(table).flatMap(([key, value]) =>
    /^((dev|build)-)?dependencies$/.test(key) ? entriesOf<Dependency>(value) : dependenciesIn(value),
  );
}

/** A template or a test's input may be named like a manifest, and be none. */
function declaredIn(manifest: string): [string, Dependency][] {
  try {
    return dependenciesIn(parseToml(manifest));
  } catch {
    return [];
  }
}

function inNpmNotation(requirement: string): string {
  return requirement.replace(/(^|,)\s*(?=\d[^*,]*(,|$))/g, " ^").replaceAll(",", " ");
}

function parse(text: string, manifests: string[]): Lock {
  const { package: entries = [] } = parseToml(text) as { package?: Entry[] };
  const declared = manifests.flatMap(declaredIn);
  return {
    packages: entries
      .filter(({ source }) => source)
      .map(({ name, version, source = "", checksum, dependencies = [] }) => ({
        name,
        version,
        dependsOn: dependencies.map((dependency) => dependency.replace(/ .*/, "")),
        addresses: DEFAULT_SOURCE.test(source) ? [] : [source],
        checksum,
      })),
    // The lockfile holds no requirements, so a request has changed where the old one does not meet it.
    requests: declared.map(([key, dependency]) => {
      const { version = "*", package: name = key } =
        typeof dependency === "string" ? { version: dependency } : dependency;
      const isMet = entries.some(
        (entry) => entry.name === name && semver.satisfies(entry.version, inNpmNotation(version)),
      );
      return { name, terms: `${version} ${isMet}` };
    }),
  };
}

export const cargo: PackageManager = {
  tool: "cargo",
  lockfiles: ["Cargo.lock"],
  settings: /^(Cargo|\.cargo\/config)\.toml$/,
  parse,
  command: () => ["cargo", "update", "--workspace"],
};
