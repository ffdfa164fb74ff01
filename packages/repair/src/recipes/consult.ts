import type { LogReport } from "@regreen/logs";
import type { RepairContext } from "../context.ts";
import { diagnoseByRules, isSure } from "../diagnose.ts";
import type { Diagnosis, FailedCheck } from "../types.ts";
import type { HandOver, Recipe } from "./recipe.ts";
import { type Scene, surveyScene } from "./scene.ts";
import { recipeForSilentStep } from "./silent-step.ts";

const CONFIDENCE_BY_COMMAND = 0.85;

export interface Advice {
  diagnosis: Diagnosis;
  handOver?: HandOver;
}

/** The rules' diagnosis, with what recipes can tell from the job's commands and files. Nothing is run. */
export async function consultRecipes(
  { mirror, tested }: RepairContext,
  { plan, failedStep }: FailedCheck,
  report: LogReport,
  recipes: Recipe[],
): Promise<Advice> {
  const diagnosis = diagnoseByRules(report, recipes);
  const scene = (): Promise<Scene> => surveyScene(mirror.files(tested), plan, failedStep, report);
  const named = recipes.find(({ name }) => name === diagnosis.fix_command);
  if (named?.kind === "patch" && named.handOver)
    return { diagnosis, handOver: await named.handOver(await scene()) };
  if (named || report.tool || report.symptom || isSure(diagnosis)) return { diagnosis };

  const recipe = recipeForSilentStep(await scene(), recipes);
  const category = recipe?.categories[0];
  if (!recipe || !category) return { diagnosis };
  return {
    diagnosis: {
      ...diagnosis,
      root_cause: "The step fails because a tool would change files.",
      category,
      confidence: CONFIDENCE_BY_COMMAND,
      auto_fix: true,
      fix_command: recipe.name,
    },
  };
}
