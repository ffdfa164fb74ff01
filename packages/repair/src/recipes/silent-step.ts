import { isPlumbing, lineOf } from "@regreen/replay";
import type { PatchRecipe, Recipe } from "./recipe.ts";
import type { Scene, StepCommand } from "./scene.ts";

/** Commands that turn a tool's list of files, or its edits, into a failure. */
const VERDICT =
  /^(git (--no-pager )?(diff|diff-index|diff-files|ls-files|add)|test|\[|exit|false|grep|wc|diff|find)( |$)/;
const SCRIPT_RUNNER = /^(make|just|npm|pnpm|yarn|bun)$/;

/**
 * The recipe for a step whose log names no tool, such as `test -z "$(gofmt -l .)"`, or `git diff --exit-code`
 * after a formatter. Any other check in the step could be the cause, and so rules this out.
 */
export function recipeForSilentStep({ commands, step }: Scene, recipes: Recipe[]): PatchRecipe | undefined {
  if (step === undefined) return undefined;
  const recipeOf = (command: StepCommand): PatchRecipe | undefined =>
    recipes.filter((recipe) => recipe.kind === "patch").find((recipe) => recipe.recognises?.(command));
  const isVerdict = (command: StepCommand): boolean => VERDICT.test(lineOf(command));
  const acts = (command: StepCommand): boolean =>
    !isVerdict(command) && !isPlumbing(command) && !SCRIPT_RUNNER.test(command.program);

  const own = commands.filter((command) => command.step === step);
  if (own.some((command) => acts(command) && !recipeOf(command))) return undefined;
  if (!own.some((command) => isVerdict(command) || acts(command))) return undefined;
  const readsEarlierEdits = own.some((command) => command.program === "git" && isVerdict(command));
  const suspects = readsEarlierEdits ? commands.filter((command) => command.step <= step) : own;
  const last = suspects.findLast((command) => acts(command) || recipeOf(command));
  return last && recipeOf(last);
}
