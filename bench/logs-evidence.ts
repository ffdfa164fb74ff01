// How much of each log's labelled evidence the excerpt keeps, beside the log's last lines.
// Usage: node bench/logs-evidence.ts CASES.jsonl [tuning | held-out]
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { gunzipSync } from "node:zlib";
import { readLog } from "../packages/logs/src/index.ts";

type Ranges = [first: number, last: number][];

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

/** Logs of one project are near copies, so a project falls on one side whole. */
function partOf({ project }: Case): string {
  return createHash("sha256").update(project).digest().readUInt8() % 2 === 0 ? "tuning" : "held-out";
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

async function measure(sample: Case, folder: string): Promise<Record<string, number>> {
  const log = gunzipSync(readFileSync(join(folder, sample.file))).toString();
  const lines = log.replace(/\n$/, "").split("\n");
  const shares: Record<string, number> = {};
  for (const maxLines of LIMITS) {
    const { excerpt } = await readLog(log, { maxLines });
    const kept = new Set(excerpt.map(({ line }) => line));
    shares[`excerpt ${maxLines}`] = shareKept(sample, lines, (line) => kept.has(line));
    shares[`tail ${maxLines}`] = shareKept(sample, lines, (line) => line > lines.length - maxLines);
  }
  return shares;
}

function meanPercent(results: Record<string, number>[]): Record<string, number> {
  const means = Object.keys(results[0] ?? {}).map((key) => {
    const sum = results.reduce((total, result) => total + (result[key] ?? 0), 0);
    return [key, Number(((100 * sum) / results.length).toFixed(1))];
  });
  return Object.fromEntries(means);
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
    const results = [];
    for (const sample of samples) results.push(await measure(sample, dirname(casesPath)));
    const projects = new Set(samples.map(({ project }) => project)).size;
    table[group] = { logs: samples.length, projects, ...meanPercent(results) };
  }
  console.log("Evidence kept, in percent. The targets are 93 at 300 lines and 85 at 100.");
  console.table(table);
} else {
  console.log("Skipped: evidence kept is measured on labelled logs. Pass the path of their cases.jsonl.");
}
