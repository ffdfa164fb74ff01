import { posix } from "node:path";
import type { PatchRecipe } from "./recipe.ts";

export const formatRecipe: PatchRecipe = {
  kind: "patch",
  name: "format",
  purpose: "runs the repository's own formatter on the files that it complained of",
  categories: ["format_error"],
  matches: ({ symptom, tool }) => symptom === "unformatted" && tool === "prettier",
  async apply({ report, directory, run }) {
    const paths = [...new Set(report.files.map(({ path }) => path))];
    if (paths.length === 0) return "the log names no file";
    const { exitCode, output } = await run(["npx", "--no", "--", "prettier", "--write", "--", ...paths]);
    if (exitCode !== 0) return `prettier failed: ${output.slice(-500)}`;
    const complained = new Set(paths.map((path) => posix.join(directory, path)));
    return {
      mayChange: (path) => complained.has(path),
      explanation: {
        title: "Format with prettier",
        cause: `prettier found ${paths.length} file(s) that are not formatted as the repository's settings ask.`,
        fix: "Ran the repository's own prettier on those files alone.",
      },
    };
  },
};
