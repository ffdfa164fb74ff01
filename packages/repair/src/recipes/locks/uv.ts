import { parse as parseToml } from "smol-toml";
import { entriesOf, type Lock, type PackageManager } from "./lock.ts";

interface Named {
  name: string;
}

interface Entry extends Named {
  version?: string;
  source?: { registry?: string; url?: string };
  sdist?: { url?: string; hash?: string };
  wheels?: { url?: string; hash?: string }[];
  dependencies?: Named[];
  "optional-dependencies"?: Record<string, Named[]>;
  metadata?: { "requires-dist"?: Named[]; "requires-dev"?: Record<string, Named[]> };
}

interface Lockfile {
  package?: Entry[];
  manifest?: { constraints?: Named[]; overrides?: Named[] };
}

function allOf(groups: Record<string, Named[]> | undefined): Named[] {
  return entriesOf(groups).flatMap(([, members]) => members);
}

function parse(text: string): Lock {
  const { package: entries = [], manifest = {} } = parseToml(text) as Lockfile;
  const requests = [
    ...entries.flatMap(({ metadata }) => [
      ...(metadata?.["requires-dist"] ?? []),
      ...allOf(metadata?.["requires-dev"]),
    ]),
    ...(manifest.constraints ?? []),
    ...(manifest.overrides ?? []),
  ];
  const fetched = entries.filter(({ source }) => source?.registry ?? source?.url);
  return {
    packages: fetched.map((entry) => ({
      name: entry.name,
      version: entry.version ?? "",
      dependsOn: [...(entry.dependencies ?? []), ...allOf(entry["optional-dependencies"])].map(
        ({ name }) => name,
      ),
      addresses: [
        entry.source?.registry,
        entry.sdist?.url,
        ...(entry.wheels ?? []).map(({ url }) => url),
      ].filter((address) => address !== undefined),
      checksum: entry.sdist?.hash,
    })),
    requests: requests.map((request) => ({ name: request.name, terms: JSON.stringify(request) })),
  };
}

export const uv: PackageManager = {
  tool: "uv",
  lockfiles: ["uv.lock"],
  settings: /^(pyproject|uv)\.toml$/,
  parse,
  // uv writes the index that it used beside each package, so it has to use the lockfile's own.
  command({ text, settings }) {
    const indexes = ((parseToml(text) as Lockfile).package ?? []).flatMap(
      ({ source }) => source?.registry ?? [],
    );
    const byDefault = indexes.find(
      (index) => /^https?:/.test(index) && !settings.some((own) => own.includes(index)),
    );
    const unset = ["UV_DEFAULT_INDEX", "UV_EXTRA_INDEX_URL", "UV_LOCKED", "UV_FROZEN"].flatMap((name) => [
      "-u",
      name,
    ]);
    return ["env", ...unset, "uv", "lock", ...(byDefault ? [`--default-index=${byDefault}`] : [])];
  },
};
