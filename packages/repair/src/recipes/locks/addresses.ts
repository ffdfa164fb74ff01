import type { Lock, Relocking } from "./lock.ts";

const TARBALL = /^(?<registry>https?:\/\/.+?)\/(?:(?<scope>@[^/]+)\/)?[^/]+\/-\/[^?]+\.tgz(?:#\w+)?$/;
const WEB_ORIGIN = /^(?:registry\+|sparse\+)?(https?:\/\/[^/]+)/;

/** The registry behind an address, with any credential in it. Git repositories and files have none. */
function registryOf(address: string): string | undefined {
  return TARBALL.exec(address)?.groups?.registry ?? WEB_ORIGIN.exec(address)?.[1];
}

function addressesIn({ packages }: Lock): string[] {
  return packages.flatMap(({ addresses }) => addresses);
}

/** The addresses in `after` whose registry neither the old lockfile nor the repository's settings name. */
export function foreignAddresses(before: Lock, after: Lock, settings: string[]): string[] {
  const known = new Set(addressesIn(before).map(registryOf));
  const isOwn = (registry: string | undefined): boolean =>
    !registry || known.has(registry) || settings.some((text) => text.includes(registry));
  return [...new Set(addressesIn(after))].filter((address) => !isOwn(registryOf(address)));
}

export function holdsRegistryAddresses(lock: Lock): boolean {
  return addressesIn(lock).some((address) => TARBALL.test(address));
}

/** Moves new npm tarballs from the sandbox's mirror to the registry that the lockfile uses for their like. */
export async function moveTarballsHome(text: string, after: Lock, relocking: Relocking): Promise<string> {
  const { kitchen, directory, lock, settings } = relocking;
  const foreign = foreignAddresses(lock, after, settings);
  if (foreign.length === 0) return text;
  const known = addressesIn(lock)
    .map((address) => TARBALL.exec(address)?.groups)
    .filter((parts) => parts !== undefined);
  const homes = new Map(known.map(({ scope, registry }) => [scope, registry]));
  const { output: npmSettings } = await kitchen.run(["npm", "config", "list"], directory);
  return foreign.reduce((moved, address) => {
    const { registry, scope } = TARBALL.exec(address)?.groups ?? {};
    // A scope with a registry of its own must never be sent to the default one.
    const isPrivate = scope && npmSettings.includes(`${scope}:registry`);
    const home = homes.get(scope) ?? (isPrivate ? undefined : homes.get(undefined));
    return registry && home ? moved.replaceAll(address, () => home + address.slice(registry.length)) : moved;
  }, text);
}
