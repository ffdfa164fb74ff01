import type { RepairRequest } from "../types.ts";
import { conflictRecipe } from "./conflict.ts";
import { formatRecipe } from "./format.ts";
import { lintRecipe } from "./lint.ts";
import { lockfileRecipe } from "./lockfile.ts";
import { nodeVersionRecipe } from "./node-version.ts";
import { operatorRecipe } from "./operator.ts";
import type { Recipe } from "./recipe.ts";
import { blipRecipe, cacheRecipe } from "./rerun.ts";

const BUILT_IN: Recipe[] = [
  formatRecipe,
  lintRecipe,
  lockfileRecipe,
  conflictRecipe,
  nodeVersionRecipe,
  blipRecipe,
  cacheRecipe,
];

/** The recipes that this repair may use, in the order in which they are tried. */
export function recipesFor({ mayRerun, options }: Pick<RepairRequest, "mayRerun" | "options">): Recipe[] {
  return [
    ...options.recipes.map(operatorRecipe),
    ...BUILT_IN.filter(({ kind }) => mayRerun || kind === "patch"),
  ];
}
