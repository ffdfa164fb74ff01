import { parseAllDocuments } from "yaml";
import { foreignAddresses } from "./addresses.ts";
import { entriesOf, type Lock, nameOf, namesIn, type PackageManager } from "./lock.ts";
import { DEPENDENCY_FIELDS, NODE_SETTINGS } from "./npm.ts";

type Requests = Record<string, { specifier?: string }>;
type Importer = Partial<Record<(typeof DEPENDENCY_FIELDS)[number], Requests>>;

interface Entry {
  resolution?: { integrity?: string; tarball?: string };
  dependencies?: object;
  optionalDependencies?: object;
}

interface Document extends Importer {
  importers?: Record<string, Importer>;
  catalogs?: Record<string, Requests>;
  overrides?: Record<string, string>;
  packages?: Record<string, Entry>;
  snapshots?: Record<string, Entry>;
}

function requestsOf(document: Document): Lock["requests"] {
  const importers = entriesOf(document.importers ?? { ".": document }).flatMap(([place, importer]) =>
    DEPENDENCY_FIELDS.map((field) => [place, importer[field]] as const),
  );
  const stated = [...importers, ...entriesOf(document.catalogs)].flatMap(([place, requests]) =>
    entriesOf(requests).map(([name, { specifier }]) => ({ name, terms: `${place} ${specifier}` })),
  );
  const overrides = entriesOf(document.overrides).map(([selector, terms]) => ({
    name: nameOf(selector.split(/>(?=[@a-z])/).at(-1) ?? ""),
    terms,
  }));
  return [...stated, ...overrides];
}

function packagesOf({ packages, snapshots }: Document): Lock["packages"] {
  return [...entriesOf(packages), ...entriesOf(snapshots)].map(([key, entry]) => {
    const id = key.replace(/^\/|\(.*/g, "");
    const name = nameOf(id);
    const { integrity, tarball } = packages?.[key]?.resolution ?? {};
    return {
      name,
      version: id.slice(name.length + 1),
      dependsOn: namesIn(entry.dependencies, entry.optionalDependencies),
      addresses: tarball ? [tarball] : [],
      checksum: integrity,
    };
  });
}

function parse(text: string): Lock {
  // Checking that keys are unique takes quadratic time.
  const documents = parseAllDocuments(text, { uniqueKeys: false }).map((document): Document => {
    if (document.errors[0]) throw document.errors[0];
    return document.toJS() ?? {};
  });
  return { packages: documents.flatMap(packagesOf), requests: documents.flatMap(requestsOf) };
}

export const pnpm: PackageManager = {
  tool: "pnpm",
  lockfiles: ["pnpm-lock.yaml"],
  settings: NODE_SETTINGS,
  parse,
  command: () => ["pnpm", "install", "--lockfile-only", "--no-frozen-lockfile", "--ignore-scripts"],
  // pnpm notes a tarball only where a registry, such as a mirror, serves it from an unusual place.
  restoreAddresses: async (text, { lock, settings }) =>
    foreignAddresses(lock, parse(text), settings)
      .filter((address) => address.includes("/-/"))
      .reduce((plain, address) => plain.replaceAll(`, tarball: ${address}}`, "}"), text),
};
