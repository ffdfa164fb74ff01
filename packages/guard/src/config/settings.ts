import { memoised } from "../collections.ts";
import type { Place } from "../findings.ts";
import { isReadable, type Version } from "../review.ts";
import { dataOf } from "./formats.ts";

/** One value of a config file. Each item of a list is a setting of its own. */
export interface Setting {
  keys: string[];
  value: string;
}

const MAX_DEPTH = 30;
/** What tells one object in a list from the others, such as a step, a plugin or a hook. */
const IDENTITY_KEYS = ["artifactId", "id", "name", "uses", "run", "counter", "module"];

const readSettings = memoised(
  (version: Version): Promise<Setting[] | undefined> =>
    dataOf(version).then(
      (data) => flatten(data, []),
      () => undefined,
    ),
);

/** Undefined for a file that cannot be parsed. */
export async function settingsOf(version: Version | undefined): Promise<Setting[] | undefined> {
  if (!version) return [];
  return isReadable(version.text) ? readSettings(version) : undefined;
}

function flatten(data: unknown, keys: string[]): Setting[] {
  if (keys.length > MAX_DEPTH) return [];
  if (data === null || typeof data !== "object") return [{ keys, value: String(data ?? "") }];
  if (Array.isArray(data)) return data.flatMap((item) => flatten(item, keys));
  const record = data as Record<string, unknown>;
  const identity =
    keys.length > 1
      ? IDENTITY_KEYS.map((key) => record[key]).find((value) => typeof value === "string")
      : undefined;
  const prefix = identity ? [...keys, `[${identity.replace(/@.*|\n.*/s, "")}]`] : keys;
  const entries = Object.entries(record);
  return entries.length === 0
    ? [{ keys, value: "" }]
    : entries.flatMap(([key, value]) => flatten(value, [...prefix, key]));
}

export function keyPath({ keys }: Pick<Setting, "keys">): string {
  return keys.join(".");
}

/** Where a setting stands, found by looking for its keys and its value one after another. */
export function placeOf({ path, text }: Version, { keys, value }: Setting): Place {
  let offset = 0;
  for (const piece of [
    ...keys.map((key) => key.replace(/^\[|\]$/g, "")),
    value.trim().split("\n", 1).join(),
  ]) {
    offset = Math.max(offset, text.indexOf(piece, offset));
  }
  return { path, line: text.slice(0, offset).split("\n").length };
}
