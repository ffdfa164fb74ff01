import { posix } from "node:path";
import { parseManifest } from "@regreen/replay";
import semver from "semver";
import { callsOf, logText, type Scene, upFrom } from "../scene.ts";

/** As npm, and as pnpm and Yarn, say it. */
const REQUIRED =
  /[Rr]equired: *\{.{0,200}?node["']?: *["']([^"']{1,200})|Expected version:? "?([^"\n]{1,200})/g;

/** The Node versions that the failing package asks for: by the log, or else by the project's `engines`. */
export async function requiredRange(scene: Scene): Promise<string | undefined> {
  const logged = [...logText(scene.report).matchAll(REQUIRED)].map((match) => match[1] ?? match[2]);
  const folders = upFrom(callsOf(scene, () => true).at(-1)?.directory ?? ".");
  const manifests = await Promise.all(
    folders.map((folder) => scene.files.read(posix.join(folder, "package.json"))),
  );
  const declared = manifests.map((text) => parseManifest(text?.trim()).engines?.node);
  return [...logged.reverse(), ...declared].find(
    (range): range is string => typeof range === "string" && semver.validRange(range) !== null,
  );
}

export function isVersion(text: string): boolean {
  return /^v?\d+(\.(\d+|x)){0,2}$/.test(text);
}

/** A version such as `22` stands for the newest release of its line. */
export function meets(version: string, range: string): boolean {
  return isVersion(version) && semver.intersects(version, range);
}

/** The nearest version in the range, written as `current` is. Long-term lines, which are even, come first. */
export function nearestVersion(current: string, range: string): string | undefined {
  const line = semver.coerce(current)?.major ?? 0;
  const lines = Array.from({ length: 100 }, (_, major) => major).filter((major) =>
    meets(String(major), range),
  );
  const distance = (major: number): number => Math.abs(major - line) + (major % 2) * 100;
  const [major] = lines.sort((a, b) => distance(a) - distance(b) || b - a);
  if (major === undefined) return undefined;

  const prefix = current.startsWith("v") ? "v" : "";
  const isExact = /\.\d/.test(current);
  if (!isExact && semver.subset(String(major), range))
    return `${prefix}${major}${current.endsWith(".x") ? ".x" : ""}`;
  const inLine = new semver.Range(range).set.map((part) => semver.minVersion(`${part.join(" ")} ${major}.x`));
  const lowest = inLine.filter((version) => version !== null).sort(semver.compare)[0];
  return lowest && prefix + lowest.version;
}
