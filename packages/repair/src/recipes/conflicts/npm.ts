import { posix } from "node:path";
import type { CommandResult } from "@regreen/workspace";
import semver from "semver";
import { z } from "zod";
import { npm } from "../locks/npm.ts";
import { openLockfile, projectFiles } from "../locks/relock.ts";
import { type AuthorVersions, failureOf, type Kitchen } from "../recipe.ts";
import { constraintsIn, meantByAuthor } from "./manifests.ts";
import { type Move, NOT_PLAIN, parseAnswer, type Resolution } from "./resolution.ts";

const MAX_MOVES = 8;
const PEER = /peer(?:Optional)? (?<host>@?[^@\s]+)@"(?<range>[^"]*)" from (?<plugin>@?[^@\s]+)@/g;
const SIMPLE_RANGE = /^([~^]?|>=)\d[\w.-]*$/;
const PACKAGE_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;
const DRY_RUN = ["npm", "install", "--dry-run", "--ignore-scripts", "--no-audit", "--no-fund"];

const Release = z.object({
  version: z.string().refine(semver.valid),
  peerDependencies: z.record(z.string(), z.string()).default({}),
});
type Release = z.infer<typeof Release>;

/** Raises the other side of each peer conflict to the lowest release that fits, until npm can resolve the tree. */
export async function resolveWithNpm(kitchen: Kitchen, author: AuthorVersions): Promise<Resolution | string> {
  const [manifest] = projectFiles(kitchen, "npm", ["package.json"]);
  if (!manifest) return "git tracks no package.json there";
  const directory = posix.dirname(manifest);
  const lockPath = npm.lockfiles
    .map((name) => posix.join(directory, name))
    .find((path) => kitchen.tracked.has(path));
  const lockfile = lockPath === undefined ? undefined : await openLockfile(kitchen, npm, lockPath);
  if (typeof lockfile === "string") return lockfile;
  const resolve = async (): Promise<CommandResult> => {
    if (!lockfile) return kitchen.run(DRY_RUN, directory);
    const result = await lockfile.relock();
    // Over an old lockfile npm may only warn of a conflict, and then refuse the lockfile that it wrote.
    return result.exitCode === 0 && result.output.includes("ERESOLVE") ? lockfile.relock() : result;
  };
  const meant = await meantByAuthor(author, manifest);

  const moves: Move[] = [];
  for (let result = await resolve(); result.exitCode !== 0; result = await resolve()) {
    if (!result.output.includes("ERESOLVE")) return failureOf("npm", result);
    const text = await kitchen.read(manifest);
    const settled = new Set([...meant.keys(), ...moves.map(({ name }) => name)]);
    const move = await nextMove(kitchen, directory, result.output, constraintsIn(manifest, text), settled);
    if (!move || moves.push(move) > MAX_MOVES) return NOT_PLAIN;
    await kitchen.write(manifest, withRange(text, move));
    if (lockfile) await forget(kitchen, lockfile.path, [...settled, move.name]);
  }
  return {
    moves,
    mayChange: (path) => path === manifest || path === lockPath,
    checkShape(changes) {
      const change = changes.find(({ path }) => path === lockPath);
      return (
        change && lockfile?.check(String(change.after), [...meant.keys(), ...moves.map(({ name }) => name)])
      );
    },
  };
}

async function nextMove(
  kitchen: Kitchen,
  directory: string,
  output: string,
  declared: Map<string, string>,
  settled: Set<string>,
): Promise<Move | undefined> {
  for (const { groups: { host = "", range = "", plugin = "" } = {} } of output.matchAll(PEER)) {
    const hostRange = declared.get(host) ?? "";
    if (!declared.has(host) || settled.has(host) === settled.has(plugin)) continue;
    const name = settled.has(host) ? plugin : host;
    const from = declared.get(name) ?? "";
    const prefix = SIMPLE_RANGE.exec(from)?.[1];
    if (prefix === undefined || !PACKAGE_NAME.test(name) || overlap(range, hostRange, name === host))
      continue;
    const fits = ({ version, peerDependencies }: Release): boolean =>
      name === host
        ? semver.satisfies(version, range)
        : overlap(peerDependencies[host] ?? "*", hostRange, false);
    const release = (await laterReleases(kitchen, directory, name, from)).find(fits);
    if (release) return { name, from, to: prefix + release.version };
  }
  return undefined;
}

/** Whether a peer range takes the host as declared: any of its versions, or with `whole` all of them. */
function overlap(peer: string, host: string, whole: boolean): boolean {
  if (!semver.validRange(peer) || !semver.validRange(host)) return false;
  return whole ? semver.subset(host, peer) : semver.intersects(peer, host);
}

/** Oldest first. */
async function laterReleases(
  { shell }: Kitchen,
  directory: string,
  name: string,
  range: string,
): Promise<Release[]> {
  const wanted = `${name}@>${semver.minVersion(range)?.version}`;
  // Given two fields that every release has, npm answers in one form.
  const { output } = await shell(
    `npm view '${wanted}' name version peerDependencies --json 2>/dev/null`,
    directory,
  );
  const releases = [parseAnswer(Release.or(z.array(Release)), output) ?? []].flat();
  return releases.sort((a, b) => semver.compare(a.version, b.version));
}

/** Edits the text, so that the rest of the file stays as it is. */
function withRange(manifest: string, { name, from, to }: Move): string {
  const entry = new RegExp(`("${RegExp.escape(name)}"\\s*:\\s*")${RegExp.escape(from)}"`, "g");
  return manifest.replace(entry, (_, key: string) => `${key}${to}"`);
}

/** npm holds a locked package's peers against their successors, so packages that move together leave together. */
async function forget({ read, write }: Kitchen, path: string, names: string[]): Promise<void> {
  const text = await read(path);
  const lock = JSON.parse(text.trim());
  for (const name of names) delete lock.packages?.[`node_modules/${name}`];
  await write(path, `${JSON.stringify(lock, null, /\n([ \t]+)/.exec(text)?.[1])}\n`);
}
