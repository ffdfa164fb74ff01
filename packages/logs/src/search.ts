import type { Line } from "./input/lines.ts";
import type { FileMention } from "./types.ts";

/** A line whose body matched a pattern. */
export interface Hit {
  line: Line;
  /** The line's place in the output that was searched. */
  index: number;
  groups: Record<string, string | undefined>;
}

export function findAll(output: Line[], pattern: RegExp): Hit[] {
  const hits: Hit[] = [];
  for (let index = 0; index < output.length; index++) {
    const hit = matchAt(output, index, pattern);
    if (hit) hits.push(hit);
  }
  return hits;
}

export function findFirst(output: Line[], pattern: RegExp): Hit | undefined {
  return findAfter(output, -1, pattern, output.length);
}

/** The first match among the `reach` lines after `index`. */
export function findAfter(output: Line[], index: number, pattern: RegExp, reach: number): Hit | undefined {
  const end = Math.min(index + reach, output.length - 1);
  for (let next = index + 1; next <= end; next++) {
    const hit = matchAt(output, next, pattern);
    if (hit) return hit;
  }
  return undefined;
}

/** The last of some headings that stands above a hit in the same output. */
export function lastBefore(headings: Hit[], hit: Hit): Hit | undefined {
  return headings.findLast(({ index }) => index < hit.index);
}

/** Each hit's block: the lines after it, up to the next hit, and at most `reach` of them. */
export function blocksOf(output: Line[], hits: Hit[], reach: number): { hit: Hit; block: Line[] }[] {
  return hits.map((hit, position) => {
    const end = Math.min(hits[position + 1]?.index ?? output.length, hit.index + 1 + reach);
    return { hit, block: output.slice(hit.index + 1, end) };
  });
}

/** The file in a hit's `path` and `row` groups. */
export function fileOf(hit: Hit | undefined): FileMention | undefined {
  const { path, row } = hit?.groups ?? {};
  if (!hit || !path) return undefined;
  const inFolder = hit.line.folder && !/^(?:\/|[A-Za-z]:|file:)/.test(path);
  const mention: FileMention = { path: inFolder ? `${hit.line.folder}/${path}` : path };
  if (row) mention.line = Number(row);
  return mention;
}

function matchAt(output: Line[], index: number, pattern: RegExp): Hit | undefined {
  const line = output[index];
  const match = line && pattern.exec(line.body);
  return match ? { line, index, groups: match.groups ?? {} } : undefined;
}

/** One pattern from several, so that a long list of forms can be read. */
export function anyOf(patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"));
}
