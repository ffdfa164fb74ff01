import { expect, test } from "vitest";
import { judgePatch } from "../src/index.ts";

/** One file with `from` replaced by `to`. */
export function edit(path, before, from, to) {
  if (!before.includes(from)) throw new Error(`${path} does not contain ${from}`);
  return { path, before, after: before.replace(from, () => to) };
}

/** "pass", or the rules behind the verdict. */
export async function outcome(patch) {
  const { verdict, findings } = await judgePatch(patch);
  const rules = findings.filter((finding) => finding.verdict === verdict).map((finding) => finding.rule);
  return verdict === "pass" ? ["pass"] : rules;
}

/** Declares one test for each `[expected rule or "pass", from, to]` edit of a file. */
export function edits(path, before, rows, rest = {}) {
  test.each(rows)(`${path}: %s when %j becomes %j`, async (expected, from, to) => {
    expect(await outcome({ files: [edit(path, before, from, to)], ...rest })).toContain(expected);
  });
}
