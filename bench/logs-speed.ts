// Times the built `regreen explain` on large logs of several shapes, beside a program that only reads the file.
// Usage: node bench/logs-speed.ts [BUNDLE]
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execa } from "execa";

const ENTRY = resolve(process.argv[2] ?? join(import.meta.dirname, "../bin/regreen.js"));
const RUNS = 3;
const MEGABYTE = 1_000_000;
const STAMP = "2026-01-02T03:04:05.1234567Z ";
const CAUSE = "error: the last target has no rule";
const ONLY_READ = "for await (const chunk of require('fs').createReadStream(process.argv[1]));";
const REPORT_USAGE =
  "data:text/javascript,process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))";

interface Measure {
  seconds: number;
  /** On a busy machine this is the steadier figure. */
  cpuSeconds: number;
  megabytes: number;
  output: string;
}

/** A name made of letters, since lines that differ only in digits count as one kind. */
function word(n: number): string {
  return n.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz".charAt(Number(digit)));
}

function usualLine(n: number): string {
  if (n % 500 === 0) return `${STAMP}Error: the ${word(n)} service answered late, as the test expects\n`;
  return `${STAMP}\x1b[32m✓\x1b[39m src/${word(n)}.test.ts > handles an order of ${n} items ${n % 90}ms\n`;
}

const SHAPES: Record<string, (n: number) => string> = {
  "a verbose test run": usualLine,
  "progress with carriage returns only": (n) => `Downloading ${n} of 9000000 parts\r`,
  "one line": (n) => `{"id":${n},"error":null},`,
  "very short lines": (n) => `${n % 10}\n`,
  "blank lines": () => "\n",
  "a new failure on every line": (n) => `${STAMP}FAILED tests/test_${word(n)}.py::test_total - Error: ${n}\n`,
  "one failure on every line": () => "FAIL error: no such target\n",
  "wide lines": (n) => `${STAMP}cc ${`-I/src/${word(n)}/include `.repeat(400)}\n`,
  "a step on every fourth line": (n) => `##[group]Run ${word(n)}\nshell: sh\n##[endgroup]\ndone\n`,
};

function* logOf(part: (n: number) => string, megabytes: number): Iterable<string> {
  let n = 0;
  for (let written = 0; written < megabytes * MEGABYTE; ) {
    let chunk = "";
    while (chunk.length < MEGABYTE / 10) chunk += part(n++);
    written += Buffer.byteLength(chunk);
    yield chunk;
  }
  yield `\n${CAUSE}\n`;
}

/** The best time of a few runs, and the most memory. */
async function measure(args: string[]): Promise<Measure> {
  const runs = [];
  for (let run = 0; run < RUNS; run++)
    runs.push(await execa(process.execPath, ["--import", REPORT_USAGE, ...args]));
  const usages: NodeJS.ResourceUsage[] = runs.map(({ stderr }) => JSON.parse(stderr));
  return {
    seconds: least(runs.map(({ durationMs }) => durationMs / 1e3)),
    cpuSeconds: least(usages.map((usage) => (usage.userCPUTime + usage.systemCPUTime) / 1e6)),
    megabytes: Math.round((Math.max(...usages.map(({ maxRSS }) => maxRSS)) * 1024) / MEGABYTE),
    output: runs[0]?.stdout ?? "",
  };
}

function least(seconds: number[]): number {
  return Number(Math.min(...seconds).toFixed(2));
}

const cases = [
  ...Object.entries(SHAPES).map(([shape, part]) => ({ shape, part, size: 50 })),
  ...[0.1, 4, 500].map((size) => ({ shape: "a verbose test run", part: usualLine, size })),
];
const folder = await mkdtemp(join(tmpdir(), "regreen-logs-"));
const table: Record<string, object> = {};
try {
  for (const { shape, part, size } of cases) {
    const path = join(folder, "job.log");
    await writeFile(path, logOf(part, size));
    const { seconds, cpuSeconds, megabytes, output } = await measure([ENTRY, "explain", path, "--json"]);
    const baseline = await measure(["--eval", `(async () => { ${ONLY_READ} })()`, path]);
    table[`${size} MB, ${shape}`] = {
      seconds,
      "CPU seconds": cpuSeconds,
      "seconds to read": baseline.seconds,
      "memory, MB": megabytes,
      "error kept": output.includes(CAUSE),
    };
  }
} finally {
  await rm(folder, { recursive: true });
}
console.log("The targets are 1.5 s for 50 MB, 11 times the 50 MB figure for 500 MB, and 200 MB of memory.");
console.table(table);
