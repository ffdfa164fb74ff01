import { parseSyml } from "@yarnpkg/parsers";
import { moveTarballsHome } from "./addresses.ts";
import { entriesOf, type Lock, nameOf, namesIn, type PackageManager } from "./lock.ts";
import { NODE_SETTINGS } from "./npm.ts";

/** An entry of Yarn 1, which has `resolved` and `integrity`, or of a later Yarn. */
interface Entry {
  version?: string;
  resolved?: string;
  integrity?: string;
  resolution?: string;
  checksum?: string;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
}

export function isYarnBerry(lockfile: string): boolean {
  return /^__metadata:/m.test(lockfile);
}

function addressesOf({ resolved, resolution = "" }: Entry): string[] {
  const archive = new URLSearchParams(resolution.split("::")[1]).get("__archiveUrl");
  return [resolved, archive].filter((address) => typeof address === "string");
}

function parse(text: string): Lock {
  const entries = entriesOf<Entry>(parseSyml(text)).filter(
    ([key, { resolution }]) => key !== "__metadata" && !resolution?.includes("@workspace:"),
  );
  const plain = (descriptor: string): string => descriptor.replace("@npm:", "@");
  const indirect = new Set(
    entries.flatMap(([, entry]) =>
      entriesOf({ ...entry.dependencies, ...entry.optionalDependencies }).map(([name, range]) =>
        plain(`${name}@${range}`),
      ),
    ),
  );
  return {
    packages: entries.map(([key, entry]) => ({
      name: nameOf(key),
      version: entry.version ?? "",
      dependsOn: namesIn(entry.dependencies, entry.optionalDependencies),
      addresses: addressesOf(entry),
      checksum: key.includes("@patch:") ? undefined : (entry.integrity ?? entry.checksum),
    })),
    // What no package asks for, the project does.
    requests: entries
      .flatMap(([key]) => key.split(", "))
      .filter((descriptor) => !indirect.has(plain(descriptor)))
      .map((descriptor) => ({ name: nameOf(descriptor), terms: descriptor })),
  };
}

export const yarn: PackageManager = {
  tool: "yarn",
  lockfiles: ["yarn.lock"],
  settings: NODE_SETTINGS,
  parse,
  command: ({ text }) =>
    isYarnBerry(text)
      ? ["yarn", "install", "--mode=update-lockfile", "--no-immutable"]
      : ["yarn", "install", "--ignore-scripts", "--non-interactive"],
  restoreAddresses: (text, relocking) => moveTarballsHome(text, parse(text), relocking),
};
