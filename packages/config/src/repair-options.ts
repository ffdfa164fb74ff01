import { RE2JS } from "re2js";
import { z } from "zod";

/** A diagnosis names its recipe, so an operator's may not share a name with one of these. */
export const BUILT_IN_RECIPES = [
  "format",
  "lint",
  "lockfile",
  "dependency-conflict",
  "node-version",
  "rerun",
  "clear-cache",
  "flaky-test",
];

/** RE2 matches in linear time, so no log can make a pattern hang. */
export function compilePattern(pattern: string): (line: string) => boolean {
  const compiled = RE2JS.compile(pattern);
  return (line) => compiled.matcher(line).find();
}

const Pattern = z.string().superRefine((pattern, context) => {
  try {
    if (compilePattern(pattern)("")) context.addIssue("matches an empty line, and so nearly any log");
  } catch (error) {
    const cause = (error as Error).message;
    context.addIssue(`is no RE2 pattern, which has no lookaround and no backreference (${cause})`);
  }
});

const NEEDS_PATHS = "needs a list of the files that the command may change, such as [src/generated/**]";
const PathGlob = z
  .string()
  .regex(/^(?![/!]|(.*\/)?\.\.(\/|$))./, "expected a glob inside the repository, with no leading / or !");

export const OperatorRecipe = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z\d-]{0,39}$/, "expected up to 40 lower-case letters, digits and hyphens")
    .refine((name) => !BUILT_IN_RECIPES.includes(name), "is the name of a built-in recipe")
    .describe("Names the recipe in reports."),
  pattern: Pattern.describe("An RE2 pattern. The recipe runs when a line of the log's excerpt matches."),
  command: z
    .string()
    .trim()
    .min(1, "needs a command")
    .describe("Runs in the sandbox with bash, at the repository's root, with the failed step's tools."),
  paths: z
    .array(PathGlob, NEEDS_PATHS)
    .min(1, NEEDS_PATHS)
    .describe("Globs for the files that the patch may hold. Other changes are dropped."),
});
export type OperatorRecipe = z.infer<typeof OperatorRecipe>;

export const RepairOptions = z.strictObject({
  maxCalls: z.int().positive().default(100).describe("Tool calls that the model may make in one repair."),
  minutes: z.number().positive().default(30).describe("Time that the model may take for one repair."),
  rerunPauseSeconds: z
    .number()
    .min(0)
    .default(60)
    .describe("The wait before a rerun for a network or runner fault."),
  massFailure: z
    .int()
    .positive()
    .default(20)
    .describe("More failed tests than this are reported, not repaired."),
  recipes: z
    .array(OperatorRecipe)
    .refine(
      (recipes) => new Set(recipes.map(({ name }) => name)).size === recipes.length,
      "has two recipes of one name",
    )
    .default([])
    .describe("Your own recipes, which are tried before the built-in ones."),
});
export type RepairOptions = z.infer<typeof RepairOptions>;
