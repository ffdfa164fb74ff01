import type { PatchRecipe } from "./recipe.ts";
import { checkEdits, runFixer } from "./style/fixer.ts";
import { LINTERS } from "./style/tools.ts";

const SUPPRESSION =
  /eslint-disable|biome-ignore|\bnoqa\b|ruff: ?(disable|ignore)|@ts-(ignore|nocheck|expect-error)/gi;

export function judgeFix(path: string, before: string, after: string): string | undefined {
  const suppressions = (text: string): number => text.match(SUPPRESSION)?.length ?? 0;
  return suppressions(after) > suppressions(before) ? `it silences a rule in ${path}` : undefined;
}

export const lintRecipe: PatchRecipe = {
  kind: "patch",
  name: "lint",
  purpose: "applies the linter's own safe fixes to the files that it complained of",
  categories: ["lint_error"],
  matches: ({ symptom, tool }) => symptom === "lint" && LINTERS.some((linter) => linter.tool === tool),
  async apply(kitchen) {
    const linter = LINTERS.find(({ tool }) => tool === kitchen.report.tool);
    if (!linter) return "the log is not that of a linter with safe fixes";
    const run = await runFixer(kitchen, linter);
    if (typeof run === "string") return run;
    return {
      mayChange: run.mayChange,
      checkShape: (changes) => checkEdits(changes, judgeFix),
      explanation: {
        title: `Apply ${linter.tool}'s safe fixes`,
        cause: `${linter.tool} found problems: ${kitchen.report.cause}`,
        fix: `Applied the safe fixes of the repository's own ${linter.tool}, to the files that it complained of.`,
      },
    };
  },
};
