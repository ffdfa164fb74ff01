// How much of each log's labelled evidence the excerpt keeps, beside the log's last lines.
// Usage: node bench/logs-evidence.ts CASES.jsonl [tuning | held-out]
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { gunzipSync } from "node:zlib";
import { readLog } from "../packages/logs/src/index.ts";

type Ranges = [first: number, last: number][];
type Shares = Record<string, number>;

interface Case {
  set: string;
  project: string;
  /** A gzipped log, relative to the cases file. */
  file: string;
  evidence: Ranges;
  /** Other places where the same text stands. The best covered one counts. */
  alternatives?: Ranges[];
}

const LIMITS = [300, 100];
const TIMESTAMP = /^\uFEFF?\d{4}-\d\d-\d\dT[\d:.]+Z/;

/** Logs of one project are near copies, so a project falls on one side whole. About a quarter are held out. */
function partOf({ project }: Case): string {
  const hash = createHash("sha256").update(project).digest();
  return hash.readUInt8(0) % 2 === 1 && hash.readUInt8(1) % 2 === 1 ? "held-out" : "tuning";
}

function shareKept(
  { evidence, alternatives = [] }: Case,
  lines: string[],
  kept: (line: number) => boolean,
): number {
  const shares = [evidence, ...alternatives].map((ranges) => {
    const numbers = ranges
      .flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, offset) => first + offset))
      .filter((number) => !isBlank(lines[number - 1] ?? ""));
    return numbers.filter(kept).length / Math.max(numbers.length, 1);
  });
  return Math.max(...shares);
}

function isBlank(line: string): boolean {
  return stripVTControlCharacters(line).replace(TIMESTAMP, "").trim() === "";
}

async function measure(sample: Case, folder: string): Promise<Shares> {
  const log = gunzipSync(readFileSync(join(folder, sample.file))).toString();
  const lines = log.replace(/\n$/, "").split("\n");
  const shares: Shares = {};
  for (const maxLines of LIMITS) {
    const { excerpt } = await readLog(log, { maxLines });
    const kept = new Set(excerpt.map(({ line }) => line));
    shares[`excerpt ${maxLines}`] = shareKept(sample, lines, (line) => kept.has(line));
    shares[`tail ${maxLines}`] = shareKept(sample, lines, (line) => line > lines.length - maxLines);
  }
  return shares;
}

function mean(results: Shares[]): Shares {
  const means = Object.keys(results[0] ?? {}).map((key) => {
    const sum = results.reduce((total, result) => total + (result[key] ?? 0), 0);
    return [key, sum / results.length];
  });
  return Object.fromEntries(means);
}

function meanPercent(results: Shares[]): Shares {
  const percents = Object.entries(mean(results)).map(([key, share]) => [
    key,
    Number((100 * share).toFixed(1)),
  ]);
  return Object.fromEntries(percents);
}

const [casesPath, onlyPart] = process.argv.slice(2);
if (casesPath) {
  const cases: Case[] = readFileSync(casesPath, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const chosen = cases.filter((sample) => !onlyPart || partOf(sample) === onlyPart);
  const table: Record<string, object> = {};
  for (const [group, samples] of Map.groupBy(chosen, (sample) => `${partOf(sample)} ${sample.set}`)) {
    const projects: Shares[][] = [];
    for (const ofProject of Map.groupBy(samples, ({ project }) => project).values()) {
      const results: Shares[] = [];
      for (const sample of ofProject) results.push(await measure(sample, dirname(casesPath)));
      projects.push(results);
    }
    table[`${group}, by log`] = { count: samples.length, ...meanPercent(projects.flat()) };
    table[`${group}, by project`] = { count: projects.length, ...meanPercent(projects.map(mean)) };
  }
  console.log("Evidence kept, in percent. The targets are 93 at 300 lines and 85 at 100.");
  console.table(table);
} else {
  console.log("Skipped: evidence kept is measured on labelled logs. Pass the path of their cases.jsonl.");
}
