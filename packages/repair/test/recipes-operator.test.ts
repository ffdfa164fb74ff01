import { BUILT_IN_RECIPES, parseSettings, RepairOptions } from "@regreen/config";
import { readLog } from "@regreen/logs";
import { afterAll, expect, test } from "vitest";
import { recipesFor } from "../src/recipes/index.ts";
import { fixedBy, openWorkshop } from "./recipe-support/workshop.ts";

const { mend, close } = await openWorkshop();
afterAll(close);

const RECIPE = {
  name: "generate",
  pattern: "(?i)output is stale",
  command: "cp schema.txt out/schema.txt; echo new > out/.new; echo litter | tee README.md > litter.txt",
  paths: ["out/**"],
};
const STALE = {
  base: { "schema.txt": "one\n", "out/schema.txt": "one\n", "README.md": "Words.\n" },
  change: { "schema.txt": "two\n" },
  run: "cmp -s schema.txt out/schema.txt || { echo 'error: Output is stale'; exit 1; }",
};

test("an operator's recipe changes only its own paths", async () => {
  const result = await mend({ ...STALE, options: { recipes: [RECIPE] } });
  expect(fixedBy("generate", result)).toEqual({ "out/schema.txt": "two\n", "out/.new": "new\n" });
});

test("an operator's recipe is proven like any patch", async () => {
  const result = await mend({
    ...STALE,
    options: { recipes: [{ ...RECIPE, command: "echo three > out/schema.txt" }] },
  });
  expect(result).toMatchObject({ outcome: "not-fixed", reason: expect.stringContaining("does not pass") });
});

test("an operator's recipe does not override a report-only rule", async () => {
  const report = await readLog(
    "output is stale\n##[error]The action 'test' has timed out after 5 minutes.\n",
  );
  const { rule, said } = await mend({ ...STALE, report, options: { recipes: [RECIPE] } });
  expect([rule, said]).toEqual(["timeout", expect.not.stringContaining("Running the recipe")]);
});

test("a pattern that would backtrack for ever answers on a hostile log", () => {
  const options = RepairOptions.parse({ recipes: [{ ...RECIPE, pattern: "^(a+)+$" }] });
  const [recipe] = recipesFor({ options, mayRerun: false });
  const matches = (text) => recipe.matches({ excerpt: [{ line: 1, text }] });
  expect([matches(`${"a".repeat(40_000)}!`), matches("aaa")]).toEqual([false, true]);
});

test.each([
  [[{ pattern: "(stale" }], /pattern.*missing closing \)/],
  [[{ pattern: "(?=stale)" }], /pattern.*no lookaround/],
  [[{ pattern: ".*" }], /pattern.*empty line/],
  [[{ paths: undefined }], /paths/],
  [[{ paths: [] }], /paths.*may change/],
  [[{ paths: ["../x"] }], /paths.*inside the repository/],
  [[{ paths: ["!out"] }], /paths.*inside the repository/],
  [[{ command: " " }], /command.*needs a command/],
  [[{ name: "format" }], /name.*built-in/],
  [[{}, {}], /two recipes of one name/],
])("the settings refuse %j", (mistakes, error) => {
  const text = JSON.stringify({ recipes: mistakes.map((mistake) => ({ ...RECIPE, ...mistake })) });
  expect(() => parseSettings(RepairOptions, text, "regreen.yml")).toThrow(error);
});

test("every built-in recipe's name is reserved", () => {
  const names = recipesFor({ options: RepairOptions.parse({}), mayRerun: true }).map(({ name }) => name);
  expect(BUILT_IN_RECIPES).toEqual(expect.arrayContaining(names));
});

const failedStep = (output) =>
  `##[group]Run npm ci\nnpm ci\n##[endgroup]\n${output}\n##[error]Process completed with exit code 1.\n`;
const RESTORED = "##[group]Run actions/cache@v4\n##[endgroup]\nCache restored from key: npm-linux-1\n";

test.each([
  [
    failedStep("npm error code ECONNRESET\nnpm error network aborted"),
    { advice: { recipe: "rerun", pauseSeconds: 60 } },
  ],
  ["##[error]The runner has received a shutdown signal.\n", { advice: { recipe: "rerun" } }],
  [
    RESTORED + failedStep("npm error code EINTEGRITY"),
    { advice: { recipe: "clear-cache", cacheKey: "npm-linux-1" } },
  ],
  [failedStep("npm error code EINTEGRITY"), { outcome: "not-fixed", rule: "infrastructure" }],
  [
    failedStep("npm error nospc ENOSPC: no space left on device"),
    { outcome: "not-fixed", rule: "infrastructure" },
  ],
])("whether to rerun after %j", async (log, expected) => {
  expect(await mend({ run: "true", report: await readLog(log) })).toMatchObject(expected);
});
