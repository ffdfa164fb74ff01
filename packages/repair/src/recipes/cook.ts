import { realpath } from "node:fs/promises";
import { posix } from "node:path";
import type { LogReport } from "@regreen/logs";
import { ToolMistake } from "@regreen/model";
import { quoteForShell } from "@regreen/replay";
import { buildTree, changedFiles, describePatch } from "@regreen/workspace";
import type { RepairContext } from "../context.ts";
import type { Target } from "../examine.ts";
import { WorktreeFiles } from "../tools/worktree-files.ts";
import type { Explanation } from "../types.ts";
import type { Kitchen, PatchRecipe } from "./recipe.ts";
import { surveyScene } from "./scene.ts";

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
  const { worktree } = target.bench;
  const giveUp = (why: string): undefined => {
    context.progress("repair", `The recipe ${recipe.name} does not help: ${why}`);
    return undefined;
  };
  context.progress("repair", `Running the recipe ${recipe.name}`);
  await worktree.reset(tree);
  const kitchen = await openKitchen(context, target, report, tree);
  const preparation = await recipe.apply(kitchen).catch((error: unknown) => {
    if (error instanceof ToolMistake) return error.message;
    throw error;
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

async function openKitchen(
  { mirror, request }: RepairContext,
  { bench, check, red }: Target,
  report: LogReport,
  tree: string,
): Promise<Kitchen> {
  const step = "step" in red ? red.step : check.failedStep;
  const scene = await surveyScene(mirror.files(tree), check.plan, step, report, (index) =>
    bench.replay.directoryOf(index),
  );
  const worktree = new WorktreeFiles(
    await realpath(bench.worktree.dir),
    posix.join(bench.cell.innerRoot, "work"),
  );
  const shell: Kitchen["shell"] = (script, directory) => bench.replay.shell(script, { directory });
  const { base, head } = request.author;
  return {
    ...scene,
    mirror,
    tree,
    author: base ? { before: mirror.files(base), after: mirror.files(head) } : undefined,
    shell,
    run: (argv, directory) => shell(argv.map(quoteForShell).join(" "), directory),
    read: async (path) => String(await worktree.read(path)),
    write: (path, text) => worktree.write(path, Buffer.from(text)),
  };
}
