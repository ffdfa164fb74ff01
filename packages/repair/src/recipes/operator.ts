import { compilePattern, type OperatorRecipe } from "@regreen/config";
import { CATEGORIES } from "@regreen/logs";
import picomatch from "picomatch";
import { failureOf, type PatchRecipe } from "./recipe.ts";

/** A recipe from regreen.yml. It may cover any category, since the gate's report-only rules come first. */
export function operatorRecipe({ name, pattern, command, paths }: OperatorRecipe): PatchRecipe {
  const matchesLine = compilePattern(pattern);
  const isAllowed = picomatch(paths, { dot: true });
  return {
    kind: "patch",
    name,
    purpose: `the operator's own, for logs that match ${pattern}`,
    categories: [...CATEGORIES],
    registeredByOperator: true,
    matches: ({ excerpt }) => excerpt.some(({ text }) => matchesLine(text)),
    async apply({ report, shell }) {
      if (!this.matches(report)) return "the log does not match its pattern";
      const result = await shell(`set -e\n${command}`, ".");
      if (result.exitCode !== 0) return failureOf("its command", result);
      return {
        mayChange: (path) => isAllowed(path),
        explanation: {
          title: `Run the ${name} recipe`,
          cause: report.cause || `The log matches the pattern of the ${name} recipe.`,
          fix: `Ran the ${name} recipe (repair.recipes), which may change ${paths.join(", ")}.`,
        },
      };
    },
  };
}
