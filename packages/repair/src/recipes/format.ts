import type { PatchRecipe } from "./recipe.ts";
import { callsOf, type StepCommand } from "./scene.ts";
import { checkEdits, runFixer } from "./style/fixer.ts";
import { differsOnlyInLayout } from "./style/layout.ts";
import { FORMATTERS } from "./style/tools.ts";

function runsFormatter(command: StepCommand): boolean {
  return FORMATTERS.some(({ isCall }) => isCall(command));
}

export const formatRecipe: PatchRecipe = {
  kind: "patch",
  name: "format",
  purpose: "runs the repository's own formatter on the files that it complained of",
  categories: ["format_error"],
  matches: ({ symptom }) => symptom === "unformatted",
  recognises: runsFormatter,
  async apply(kitchen) {
    const lastCall = callsOf(kitchen, runsFormatter).at(-1);
    const formatter =
      FORMATTERS.find(({ tool }) => tool === kitchen.report.tool) ??
      FORMATTERS.find(({ isCall }) => lastCall && isCall(lastCall));
    if (!formatter) return "the job runs no formatter that Regreen knows";
    const run = await runFixer(kitchen, formatter);
    if (typeof run === "string") return run;

    const { tool } = formatter;
    const simplifies = tool === "gofmt" && run.calls.some(({ args }) => args.includes("-s"));
    return {
      mayChange: run.mayChange,
      checkShape: (changes) =>
        checkEdits(changes, (path, before, after) =>
          differsOnlyInLayout(path, before, after, simplifies)
            ? undefined
            : `${tool} changed more than the layout of ${path}`,
        ),
      explanation: {
        title: `Format with ${tool}`,
        cause: `${tool} found files that are not formatted as the repository's settings ask.`,
        fix: `Formatted those files alone, with the repository's own ${tool}.`,
      },
    };
  },
};
