import { readFileSync } from "node:fs";

export const CHECKOUT = "/home/runner/work/shop/shop";

/** A tool's real output on a tiny project, with its paths and hosts replaced. */
export const fixture = (name) => readFileSync(`${import.meta.dirname}/fixtures/${name}.log`, "utf8");

export const step = (script, output) =>
  `##[group]Run ${script}\n${script}\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n${output}\n`;

/** A GitHub Actions job whose last step printed `output` and failed. */
export function job(
  output,
  { before = "", script = "make check", end = "Process completed with exit code 1." } = {},
) {
  const shown = output.replace(/^::error.*?::/gm, "##[error]");
  const text = `${before}${step(script, shown)}##[error]${end}\nPost job cleanup.`;
  return text.replace(/^/gm, "2026-01-02T03:04:05.1234567Z ");
}
