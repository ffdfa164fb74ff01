import { holdsRegistryAddresses, moveTarballsHome } from "./addresses.ts";
import { entriesOf, type Lock, type LockedPackage, namesIn, type PackageManager } from "./lock.ts";

export const NODE_SETTINGS = /^(package\.json|pnpm-workspace\.yaml|\.npmrc|\.yarnrc(\.yml)?)$/;
export const DEPENDENCY_FIELDS = [
  "peerDependencies",
  "dependencies",
  "devDependencies",
  "optionalDependencies",
] as const;

/** Flags of the job's own install that decide what npm writes. */
const SHAPING_FLAG = /^--(legacy-peer-deps|install-links|force|install-strategy=\w+)$/;
const INSTALLED = "node_modules/";

type Entry = { version?: string; resolved?: string; integrity?: string; link?: boolean } & Partial<
  Record<(typeof DEPENDENCY_FIELDS)[number], Record<string, string>>
>;

/** An entry of lockfile version 1. */
interface NestedEntry extends Pick<Entry, "version" | "resolved" | "integrity"> {
  requires?: Record<string, string>;
  dependencies?: Record<string, NestedEntry>;
}

function flatten(nested: Record<string, NestedEntry> | undefined): [string, Entry][] {
  return entriesOf(nested).flatMap(([name, entry]): [string, Entry][] => [
    [INSTALLED + name, { ...entry, dependencies: entry.requires }],
    ...flatten(entry.dependencies),
  ]);
}

function toPackage([place, entry]: [string, Entry]): LockedPackage {
  return {
    name: place.slice(place.lastIndexOf(INSTALLED) + INSTALLED.length),
    version: entry.version ?? "",
    dependsOn: namesIn(...DEPENDENCY_FIELDS.map((field) => entry[field])),
    addresses: entry.resolved ? [entry.resolved] : [],
    checksum: entry.integrity,
  };
}

function parse(text: string): Lock {
  const { packages, dependencies } = JSON.parse(text);
  const entries = packages ? entriesOf<Entry>(packages) : flatten(dependencies);
  const { installed = [], own = [] } = Object.groupBy(entries, ([place]) =>
    place.includes(INSTALLED) ? "installed" : "own",
  );
  return {
    packages: installed.map(toPackage),
    requests: own.flatMap(([place, entry]) =>
      DEPENDENCY_FIELDS.flatMap((field) => entriesOf(entry[field])).map(([name, range]) => ({
        name,
        terms: `${place} ${range}`,
      })),
    ),
  };
}

export const npm: PackageManager = {
  tool: "npm",
  lockfiles: ["package-lock.json", "npm-shrinkwrap.json"],
  settings: NODE_SETTINGS,
  parse,
  command: ({ text, lock, calls }) => [
    ...["npm", "install", "--package-lock-only", "--ignore-scripts", "--no-audit", "--no-fund"],
    `--lockfile-version=${Number(JSON.parse(text).lockfileVersion) || 1}`,
    `--omit-lockfile-registry-resolved=${!holdsRegistryAddresses(lock)}`,
    ...calls.flatMap(({ args }) => args.filter((arg) => SHAPING_FLAG.test(arg))),
  ],
  restoreAddresses: (text, relocking) => moveTarballsHome(text, parse(text), relocking),
};
