import { shapeOf } from "../signals.ts";
import type { Passage } from "./lines.ts";
import { decode, type Page } from "./pages.ts";

/** How runners name a failed test and tools a faulty file, loosely enough to match with colours in between. */
const ENTRY =
  /FAIL|ERROR: |not ok \d|\xe2(?:\x97\x8f|\x9c\x96) | {2}\d{1,5}\) |test at |stdout ----| TS\d+: |: error|\[warn\] |ould reformat|\.py:\d+:\d+: |\.[jt]sx?\r?\n.{0,30} {2}\d{1,6}:\d+ /g;
/** An entry's reason stands on the next line that is not blank. */
const LINES_PER_ENTRY = 3;
const MAX_ENTRY_BYTES = 1500;
const MAX_ENTRIES = 3000;
/** A message that a log repeats without end must leave room for the rest, and must not be looked at for ever. */
const MAX_OF_ONE_SHAPE = 500;
const MAX_SIGHTINGS = 100_000;

/** Saves the lines that name failed tests and files from pages that are dropped, so that the lists stay whole. */
export class Salvage {
  readonly passages: Passage[] = [];
  #countOfShape = new Map<number, number>();
  #sightings = 0;

  takeFrom({ firstLine, bytes }: Page): void {
    if (this.passages.length >= MAX_ENTRIES || this.#sightings >= MAX_SIGHTINGS) return;
    let line = firstLine;
    let countedTo = 0;
    let savedTo = 0;
    let seenTo = 0;
    for (const { index } of bytes.matchAll(ENTRY)) {
      if (index < seenTo) continue;
      const lineStart = bytes.lastIndexOf("\n", index) + 1;
      seenTo = endOfLines(bytes, index, 1);
      const start = Math.max(lineStart, savedTo);
      const end = endOfLines(bytes, index, LINES_PER_ENTRY);
      if (!this.#admits(shapeOf(bytes, lineStart, seenTo)) || end <= start || end - start > MAX_ENTRY_BYTES)
        continue;
      for (; countedTo < start; line++) countedTo = endOfLines(bytes, countedTo, 1);
      this.passages.push({ firstLine: line, text: decode(bytes.slice(start, end)) });
      savedTo = end;
    }
  }

  #admits(shape: number): boolean {
    const count = (this.#countOfShape.get(shape) ?? 0) + 1;
    this.#countOfShape.set(shape, count);
    this.#sightings++;
    return count <= MAX_OF_ONE_SHAPE;
  }
}

function endOfLines(bytes: string, from: number, count: number): number {
  let end = from;
  for (let taken = 0; taken < count; taken++) end = bytes.indexOf("\n", end) + 1 || bytes.length;
  return end;
}
