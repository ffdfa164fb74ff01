import type { LogReport } from "@regreen/logs";
import type { RepairContext } from "./context.ts";
import { diagnoseByRules } from "./diagnose.ts";
import type { Target } from "./examine.ts";
import { gate } from "./gate.ts";
import { prove } from "./proof/prove.ts";
import { isRejection, type Rejection } from "./proof/rejection.ts";
import { cook } from "./recipes/cook.ts";
import { recipesFor } from "./recipes/index.ts";
import type { PatchRecipe } from "./recipes/recipe.ts";
import type { Explanation, Fix, Method } from "./types.ts";

const MAX_ROUNDS = 6;

/** Changes made so far, on the tested commit. */
export interface Work {
  tree: string;
  parts: { explanation: Explanation; method: Method }[];
}

export interface RecipeOutcome {
  work: Work;
  /** The targets that a recipe has changed files for. */
  covered: Target[];
  /** Absent while some target has no recipe, since the proof would fail. */
  verdict?: Fix | Rejection;
}

export async function repairByRecipes(
  context: RepairContext,
  targets: Target[],
  start: Work,
): Promise<RecipeOutcome> {
  let work = start;
  const covered: Target[] = [];
  const used = new Set<string>();
  const apply = async (target: Target, recipe: PatchRecipe, report: LogReport): Promise<boolean> => {
    used.add(attemptOf(recipe, report));
    const cooked = await cook(context, target, recipe, report, work.tree);
    if (cooked)
      work = {
        tree: cooked.tree,
        parts: [...work.parts, { explanation: cooked.explanation, method: `recipe:${recipe.name}` }],
      };
    return cooked !== undefined;
  };

  for (const target of targets) {
    if (target.recipe && (await apply(target, target.recipe, target.report))) covered.push(target);
  }
  const [first] = covered;
  const uncovered = targets.some((target) => !target.check.established && !covered.includes(target));
  if (!first || (uncovered && start.parts.length === 0)) return { work, covered };

  // One step may run several tools, so mending one complaint can uncover the next.
  for (let round = 1; ; round++) {
    const verdict = await proveWork(context, targets, work);
    const report = isRejection(verdict) && round < MAX_ROUNDS ? verdict.report : undefined;
    const next = report && recipeFor(context, report);
    if (!report || !next || used.has(attemptOf(next, report)) || !(await apply(first, next, report)))
      return { work, covered, verdict };
  }
}

function attemptOf({ name }: PatchRecipe, { tool, fingerprint }: LogReport): string {
  return `${name} ${tool} ${fingerprint}`;
}

/** A failure that a recipe has uncovered passes the gate like the first. */
function recipeFor({ request }: RepairContext, report: LogReport): PatchRecipe | undefined {
  const recipes = recipesFor(request);
  const diagnosis = diagnoseByRules(report, recipes);
  const recipe = recipes.find(({ name }) => name === diagnosis.fix_command);
  const decision = gate({ diagnosis, report, recipe, requested: false, options: request.options });
  return decision.tier === "act" && decision.recipe.kind === "patch" ? decision.recipe : undefined;
}

export function proveWork(context: RepairContext, targets: Target[], work: Work): Promise<Fix | Rejection> {
  return prove(context, targets, { tree: work.tree, ...summarise(work.parts) });
}

/** One explanation for several changes. Any part that a model made makes the whole a model's patch. */
export function summarise(parts: Work["parts"]): Work["parts"][number] {
  const joined = (field: keyof Explanation, separator: string): string =>
    [...new Set(parts.flatMap(({ explanation }) => explanation[field] || []))].join(separator);
  const recipes = new Set(parts.map(({ method }) => method.replace("recipe:", "")));
  return {
    method: parts.some(({ method }) => method === "model") ? "model" : `recipe:${[...recipes].join(", ")}`,
    explanation: {
      title: joined("title", "; "),
      cause: joined("cause", "\n\n"),
      fix: joined("fix", "\n\n"),
      justification: joined("justification", "\n\n") || undefined,
    },
  };
}
