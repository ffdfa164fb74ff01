import { resolveWithNpm } from "./conflicts/npm.ts";
import { resolveWithPip } from "./conflicts/pip.ts";
import type { PatchRecipe } from "./recipe.ts";

const RESOLVERS = new Map([
  ["npm", resolveWithNpm],
  ["pip", resolveWithPip],
]);

export const conflictRecipe: PatchRecipe = {
  kind: "patch",
  name: "dependency-conflict",
  purpose: "raises the constraint that conflicts with the author's upgrade, and relocks",
  categories: ["dependency_conflict"],
  matches: ({ symptom, tool = "" }) => symptom === "version-conflict" && RESOLVERS.has(tool),
  async apply(kitchen) {
    const { report, author } = kitchen;
    const resolve = RESOLVERS.get(report.tool ?? "");
    if (!resolve) return "the log is not that of npm or pip";
    if (!author) return "there is no earlier commit to tell the author's upgrade by";
    const resolution = await resolve(kitchen, author);
    if (typeof resolution === "string") return resolution;

    const { moves, ...checks } = resolution;
    const raised = moves.map(({ name, from, to }) => `\`${name}\` from \`${from}\` to \`${to}\``).join(", ");
    const names = moves.map(({ name }) => name).join(", ");
    return {
      ...checks,
      explanation: {
        title: names ? `Raise ${names} to resolve a dependency conflict` : "Relock the dependencies",
        cause: `${report.tool} cannot meet all version constraints at once: ${report.cause}`,
        fix: `${raised ? `Raised ${raised}` : "Updated the lockfile"}. The author's own constraints stay as they are.`,
      },
    };
  },
};
