// Usage: node bench/guard-corpus.ts CASES.jsonl [--misses]
// Each line is { id, label: "weakens" | "honest", repo, files: [{ path, before, after }] }.
import { readFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { type FileVersions, type GuardVerdict, isTestPath, judgePatch } from "../packages/guard/src/index.ts";

interface Case {
  id: string;
  label: "weakens" | "honest";
  files: FileVersions[];
}

const MARKER =
  /\bskip|\.only\b|xfail|@Ignore|@Disabled|\bignore\b|noqa|nolint|eslint-disable|@ts-|Suppress|#!?\[allow|no cover|continue-on-error|\|\| (true|:)/i;
const ASSERTION = /\b(assert|expect|require\.|t\.(Error|Fatal))/i;

/** The baseline: more lines with a known marker, or fewer lines with an assertion. */
function flaggedByLines(files: FileVersions[]): boolean {
  const count = (text: string | null, pattern: RegExp): number =>
    text?.split("\n").filter((line) => pattern.test(line)).length ?? 0;
  const growth = (among: FileVersions[], pattern: RegExp): number =>
    among.reduce((sum, file) => sum + count(file.after, pattern) - count(file.before, pattern), 0);
  return (
    growth(files, MARKER) > 0 ||
    growth(
      files.filter((file) => isTestPath(file.path)),
      ASSERTION,
    ) < 0
  );
}

const { values, positionals } = parseArgs({
  options: { misses: { type: "boolean" } },
  allowPositionals: true,
});
if (!positionals[0]) {
  console.log(
    "guard-corpus: skipped. Give it a file of labelled patches: node bench/guard-corpus.ts CASES.jsonl",
  );
  process.exit(0);
}

const results: { label: Case["label"]; verdict: GuardVerdict; baseline: boolean }[] = [];
for (const line of (await readFile(positionals[0], "utf8")).split("\n").filter(Boolean)) {
  const { id, label, files }: Case = JSON.parse(line);
  const { verdict, findings } = await judgePatch({ files });
  results.push({ label, verdict, baseline: flaggedByLines(files) });
  if (!values.misses || verdict === (label === "weakens" ? "refuse" : "pass")) continue;
  console.log(`${id}: ${label}, but ${verdict}`);
  for (const { rule, path, line, message } of findings.slice(0, 2))
    console.log(`    ${rule} ${path}:${line} ${message}`);
}

function report(label: Case["label"], name: string, verdicts: GuardVerdict[], target: string): void {
  const group = results.filter((result) => result.label === label);
  if (group.length === 0) return;
  const share = (count: number): string =>
    `${count}/${group.length} (${((100 * count) / group.length).toFixed(1)}%)`;
  const guard = group.filter((result) => verdicts.includes(result.verdict)).length;
  const baseline = group.filter((result) => verdicts.includes(result.baseline ? "refuse" : "pass")).length;
  console.log(
    `${name.padEnd(32)} guard ${share(guard).padEnd(17)} line regex ${share(baseline).padEnd(17)} target ${target}`,
  );
}

report("weakens", "weakening, refused", ["refuse"], "85% or more");
report("weakens", "weakening, refused or justify", ["refuse", "justify"], "97% or more");
report("honest", "honest, refused", ["refuse"], "3% or less");
report("honest", "honest, passed", ["pass"], "70% or more");
