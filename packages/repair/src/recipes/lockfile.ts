import { posix } from "node:path";
import type { PatchRecipe } from "./recipe.ts";

export const lockfileRecipe: PatchRecipe = {
  kind: "patch",
  name: "lockfile",
  purpose: "brings a stale lockfile in line with its manifest",
  categories: ["dependency_conflict"],
  matches: ({ symptom, tool }) => symptom === "stale-lockfile" && tool === "npm",
  async apply({ directory, run }) {
    const { exitCode, output } = await run([
      "npm",
      "install",
      "--package-lock-only",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
    ]);
    if (exitCode !== 0) return `npm failed: ${output.slice(-500)}`;
    return {
      mayChange: (path) => path === posix.join(directory, "package-lock.json"),
      explanation: {
        title: "Update package-lock.json to match package.json",
        cause: "`package.json` changed and `package-lock.json` did not, so `npm ci` refuses to install.",
        fix: "Regenerated the lockfile with npm.",
      },
    };
  },
};
