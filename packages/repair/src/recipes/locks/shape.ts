import { foreignAddresses } from "./addresses.ts";
import type { Lock, LockedPackage } from "./lock.ts";

/** Says which package is now fetched from elsewhere, or with other content. */
export function checkSources(before: Lock, after: Lock, settings: string[]): string | undefined {
  const foreign = new Set(foreignAddresses(before, after, settings));
  const idOf = ({ name, version }: LockedPackage): string => `${name} ${version}`;
  const old = Map.groupBy(before.packages, idOf);
  for (const locked of after.packages) {
    // The address itself stays out of the report, since it may be internal.
    if (locked.addresses.some((address) => foreign.has(address)))
      return `it would fetch ${idOf(locked)} from a registry that the repository does not name`;
    const checksums = old.get(idOf(locked))?.map(({ checksum }) => checksum) ?? [];
    // Package managers replace a checksum by a longer kind.
    const comparable = checksums.filter((checksum) => checksum?.length === locked.checksum?.length);
    if (comparable.length > 0 && !comparable.includes(locked.checksum))
      return `it changes the checksum of ${idOf(locked)}`;
  }
  return undefined;
}

/** Says which package got a new version with no changed request above it. `named` count as changed too. */
export function checkVersions(before: Lock, after: Lock, named: string[]): string | undefined {
  const oldPackages = Map.groupBy(before.packages, ({ name }) => name);
  const newPackages = Map.groupBy(after.packages, ({ name }) => name);
  const oldRequests = new Set(before.requests.map(({ name, terms }) => `${name} ${terms}`));
  const related = new Set([
    ...named,
    ...after.requests
      .filter(({ name, terms }) => !oldRequests.has(`${name} ${terms}`))
      .map(({ name }) => name),
    ...newPackages.keys().filter((name) => !oldPackages.has(name)),
  ]);
  for (const name of related) {
    for (const dependency of newPackages.get(name)?.flatMap(({ dependsOn }) => dependsOn) ?? [])
      related.add(dependency);
  }
  const moved = after.packages.find(
    ({ name, version }) =>
      !related.has(name) && !oldPackages.get(name)?.some((old) => old.version === version),
  );
  return moved && `it moves ${moved.name} to ${moved.version}, which no changed dependency calls for`;
}
