import { posix } from "node:path";
import { lineOf } from "@regreen/replay";
import { tidyModule } from "./locks/go.ts";
import type { PackageManager } from "./locks/lock.ts";
import { openLockfile, PACKAGE_MANAGERS, projectFiles } from "./locks/relock.ts";
import { failureOf, type Kitchen, type PatchRecipe, type Preparation } from "./recipe.ts";
import { callsOf, type StepCommand } from "./scene.ts";

const RELOCKS =
  /^(go mod tidy|(npm|pnpm) (install|i)|yarn install|uv (lock|sync)|cargo update (-w|--workspace))( |$)/;

function relocks(command: StepCommand): boolean {
  return RELOCKS.test(lineOf(command));
}

export const lockfileRecipe: PatchRecipe = {
  kind: "patch",
  name: "lockfile",
  purpose: "brings a stale lockfile in line with its manifest",
  categories: ["dependency_conflict"],
  matches: ({ symptom }) => symptom === "stale-lockfile",
  recognises: relocks,
  async apply(kitchen) {
    const { symptom, tool: logged } = kitchen.report;
    const tool = (symptom && logged) || callsOf(kitchen, relocks).at(-1)?.program;
    if (tool === "go") {
      const [module] = projectFiles(kitchen, tool, ["go.mod"]);
      return module ? tidyModule(kitchen, posix.dirname(module)) : "git tracks no go.mod there";
    }
    const manager = PACKAGE_MANAGERS.find((candidate) => candidate.tool === tool);
    return manager ? relockFirstStale(kitchen, manager) : "Regreen does not know this kind of lockfile";
  },
};

/** A step may install several projects. The proof shows whether another one is stale too. */
async function relockFirstStale(kitchen: Kitchen, manager: PackageManager): Promise<Preparation | string> {
  const { tool, lockfiles } = manager;
  for (const path of projectFiles(kitchen, tool, lockfiles)) {
    const lockfile = await openLockfile(kitchen, manager, path);
    if (typeof lockfile === "string") return lockfile;
    const result = await lockfile.relock();
    if (result.exitCode !== 0) return failureOf(tool, result);
    if ((await kitchen.read(path)) === (await kitchen.files.read(path))) continue;
    const named = kitchen.report.symptom ? kitchen.report.problems.map(({ subject }) => subject) : [];
    return {
      mayChange: (changed) => changed === path,
      checkShape: ([change]) => lockfile.check(String(change?.after), named),
      explanation: {
        title: `Update ${posix.basename(path)} to match the dependencies`,
        cause: `The declared dependencies changed, and \`${path}\` did not.`,
        fix: `Updated the lockfile with ${tool}. Other packages keep their versions and their registry.`,
      },
    };
  }
  return `git tracks no ${lockfiles[0]} that ${tool} would change`;
}
