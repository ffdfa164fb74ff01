import type { LogReport } from "@regreen/logs";
import { buildTree, changedFiles, describePatch } from "@regreen/workspace";
import type { RepairContext } from "../context.ts";
import type { Target } from "../examine.ts";
import type { Explanation } from "../types.ts";
import type { PatchRecipe } from "./recipe.ts";

export interface Cooked {
  tree: string;
  explanation: Explanation;
}

/** Runs a recipe on `tree` in the target's worktree. Undefined when it changes nothing, or the wrong thing. */
export async function cook(
  context: RepairContext,
  target: Target,
  recipe: PatchRecipe,
  report: LogReport,
  tree: string,
): Promise<Cooked | undefined> {
  const { mirror } = context;
  const { worktree, replay } = target.bench;
  const giveUp = (why: string): undefined => {
    context.progress("repair", `The recipe ${recipe.name} does not help: ${why}`);
    return undefined;
  };
  context.progress("repair", `Running the recipe ${recipe.name}`);
  await worktree.reset(tree);
  const step = "step" in target.red ? target.red.step : target.check.failedStep;
  const directory = step === undefined ? "" : replay.directoryOf(step);
  const preparation = await recipe.apply({
    report,
    directory: directory === "." ? "" : directory,
    files: mirror.files(tree),
    run: (argv, where = directory) =>
      replay.shell(`cd ${quote(`./${where}`)} && ${argv.map(quote).join(" ")}`),
  });
  context.signal.throwIfAborted();
  if (typeof preparation === "string") return giveUp(preparation);

  const snapshot = await worktree.snapshot((await worktree.untracked()).filter(preparation.mayChange));
  const changes = await changedFiles(mirror, tree, snapshot);
  const allowed = changes.filter(({ path }) => preparation.mayChange(path));
  if (allowed.length === 0) return giveUp("it changed nothing");
  const fault = await preparation.checkShape?.(allowed);
  if (fault) return giveUp(fault);
  if (allowed.length === changes.length) return { tree: snapshot, explanation: preparation.explanation };
  const files = (await describePatch(mirror, tree, snapshot)).files.filter(({ path }) =>
    preparation.mayChange(path),
  );
  return { tree: await buildTree(mirror, { base: tree, files }), explanation: preparation.explanation };
}

function quote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
