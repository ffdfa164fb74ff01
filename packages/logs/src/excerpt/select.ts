import type { Line } from "../input/lines.ts";
import type { ExcerptLine } from "../types.ts";
import type { RankedLine } from "./rank.ts";

interface Candidate extends RankedLine {
  repeats: number;
  /** The candidate just before this one, when nothing but blank lines parts them. */
  follows?: Line;
}

/** Long lines are cut to the widest of these that lets all the chosen lines fit. */
const WIDTHS = [1000, 500, 300, 200, 160, 120, 100];
/** The worthiest lines are not cut for the sake of the others. */
const UNCUT_LINES = 10;
/** Room for a line's number and its break when it is printed. */
const BYTES_PER_ENTRY = 8;
const MAX_BYTES_PER_CHARACTER = 3;
const MIN_RUN_TO_FOLD = 4;

/** The worthiest lines that fit both limits, in the log's order. */
export function selectExcerpt(ranked: RankedLine[], maxLines: number, maxBytes: number): ExcerptLine[] {
  const chosen = foldRepeats(ranked)
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth)
    .slice(0, maxLines);
  const texts = fitTexts(
    chosen.map(({ line }) => line.text),
    maxBytes,
  );
  const kept = new Set(chosen.slice(0, texts.length).map(({ line }) => line));
  const entries = chosen.slice(0, texts.length).map(({ line, repeats, follows }, rank) => {
    const entry: ExcerptLine = { line: line.number, text: texts[rank] ?? "" };
    if (repeats > 0) entry.repeats = repeats;
    if (follows && kept.has(follows)) entry.afterBlank = true;
    return entry;
  });
  return entries.sort((a, b) => a.line - b.line);
}

/** Makes one candidate of each run of identical lines. */
function foldRepeats(ranked: RankedLine[]): Candidate[] {
  const runs: RankedLine[][] = [];
  for (const current of ranked.toSorted((a, b) => a.line.number - b.line.number)) {
    const run = runs.at(-1);
    const last = run?.at(-1)?.line;
    if (last?.text === current.line.text && last.number + 1 === current.line.number) run?.push(current);
    else runs.push([current]);
  }
  const candidates = runs.flatMap((run): Candidate[] => {
    const [first] = run;
    if (!first || run.length < MIN_RUN_TO_FOLD)
      return run.map(({ line, worth }) => ({ line, worth, repeats: 0 }));
    const worth = run.reduce((most, copy) => Math.max(most, copy.worth), 0);
    return [{ line: first.line, worth, repeats: run.length - 1 }];
  });
  for (const [index, candidate] of candidates.entries()) {
    if (candidate.line.afterBlank) candidate.follows = candidates[index - 1]?.line;
  }
  return candidates;
}

/** Cuts the texts, which come worthiest first, and then drops the last of them until the rest fit. */
function fitTexts(texts: string[], maxBytes: number): string[] {
  const widest = Math.floor((maxBytes - BYTES_PER_ENTRY) / MAX_BYTES_PER_CHARACTER);
  let fitting: string[] = [];
  for (const width of WIDTHS) {
    let bytes = 0;
    fitting = [];
    for (const [rank, text] of texts.entries()) {
      const cut = cutTo(text, rank < UNCUT_LINES ? widest : width);
      bytes += Buffer.byteLength(cut) + BYTES_PER_ENTRY;
      if (bytes > maxBytes) break;
      fitting.push(cut);
    }
    if (fitting.length === texts.length) break;
  }
  return fitting;
}

/** Cuts between words where it can, since half of a secret would get past masking. */
function cutTo(text: string, width: number): string {
  if (text.length <= width) return text;
  const space = text.lastIndexOf(" ", width - 1);
  const end = space > width / 4 ? space : Math.max(width - 1, 0);
  return `${text.slice(0, end).toWellFormed()}…`;
}
