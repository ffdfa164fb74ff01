import type { RepairRequest } from "../types.ts";
import { formatRecipe } from "./format.ts";
import { lockfileRecipe } from "./lockfile.ts";
import type { Recipe } from "./recipe.ts";
import { blipRecipe, cacheRecipe } from "./rerun.ts";

const BUILT_IN: Recipe[] = [formatRecipe, lockfileRecipe, blipRecipe, cacheRecipe];

/** The recipes that this repair may use, in the order in which they are tried. */
export function recipesFor({ mayRerun }: Pick<RepairRequest, "mayRerun" | "options">): Recipe[] {
  return BUILT_IN.filter(({ kind }) => mayRerun || kind === "patch");
}
