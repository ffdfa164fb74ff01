import { posix } from "node:path";
import { parseManifest } from "@regreen/replay";
import { compare as comparePython, valid as validPython } from "@renovatebot/pep440";
import semver from "semver";
import { DEPENDENCY_FIELDS } from "../locks/npm.ts";
import { withoutBom } from "../locks/relock.ts";
import type { AuthorVersions } from "../recipe.ts";

/** A requirement at the start of a line or of a quoted string, with the specifiers after its name. */
const PYTHON_REQUIREMENT =
  /(?<=^\uFEFF?|["'])(?<head>(?<name>[a-z\d][\w.-]{0,100})(?:\[[\w, -]{0,200}\])? ?)(?<terms>(?:[=~!]=|[<>]=?) ?\d[\w.*+!-]*(?: ?, ?(?:[=~!]=|[<>]=?) ?\d[\w.*+!-]*)*)/gim;
const PYTHON_MANIFEST =
  /(^|\/)(pyproject\.toml|setup\.py|[^/]*(requirements|constraints)[^/]*(\/[^/]+)?\.(txt|in))$/;

export function isNodeManifest(path: string): boolean {
  return posix.basename(path) === "package.json";
}

export function isManifest(path: string): boolean {
  return isNodeManifest(path) || PYTHON_MANIFEST.test(path);
}

export function pythonName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

export function nodeManifest(text: string | undefined): Record<string, object | undefined> {
  return parseManifest(text && withoutBom(text)) as Record<string, object | undefined>;
}

/** The version constraints of a manifest, by package. */
export function constraintsIn(path: string, text: string | undefined): Map<string, string> {
  if (isNodeManifest(path)) {
    const manifest = nodeManifest(text);
    const entries = DEPENDENCY_FIELDS.flatMap((field) => Object.entries(manifest[field] ?? {}));
    return new Map(entries.map(([name, range]) => [name, String(range)]));
  }
  const found = [...(text ?? "").matchAll(PYTHON_REQUIREMENT)].map(({ groups }) => groups ?? {});
  return new Map(found.map(({ name = "", terms = "" }) => [pythonName(name), terms]));
}

export function withPythonConstraint(text: string, name: string, terms: string): string {
  return text.replace(PYTHON_REQUIREMENT, (whole, head: string, written: string) =>
    pythonName(written) === name ? head + terms : whole,
  );
}

/** The constraints that the author added to a manifest, or changed in it. */
export async function meantByAuthor(
  { before, after }: AuthorVersions,
  path: string,
): Promise<Map<string, string>> {
  const old = constraintsIn(path, await before.read(path));
  const now = constraintsIn(path, await after.read(path));
  return new Map([...now].filter(([name, terms]) => old.get(name) !== terms));
}

/** The lowest version that a constraint allows, where it has one. */
export function floorOf(path: string, terms: string): string | undefined {
  if (isNodeManifest(path)) return semver.validRange(terms) ? semver.minVersion(terms)?.version : undefined;
  const floor = /(?:[=~>]=|>) ?(\d[\w.!+-]*\w|\d)/.exec(terms)?.[1];
  return floor && validPython(floor) ? floor : undefined;
}

/** Whether `terms` allows no version below those that `meant` allows. */
export function isAtLeast(path: string, terms: string, meant: string): boolean {
  const [floor, wanted] = [floorOf(path, terms), floorOf(path, meant)];
  if (!floor || !wanted) return terms === meant;
  return (isNodeManifest(path) ? semver.compare(floor, wanted) : comparePython(floor, wanted)) >= 0;
}
