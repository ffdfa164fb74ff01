import type { RerunRecipe } from "./recipe.ts";

export const blipRecipe: RerunRecipe = {
  kind: "rerun",
  name: "rerun",
  purpose: "runs the failed jobs again after a pause, for a registry, network or runner blip",
  categories: ["infrastructure"],
  matches: ({ symptom }) => symptom === "network" || symptom === "runner-lost",
  advise: ({ cause }, { rerunPauseSeconds }) => ({
    reason: `The job failed on a passing fault: ${cause}`,
    pauseSeconds: rerunPauseSeconds,
  }),
};

export const cacheRecipe: RerunRecipe = {
  kind: "rerun",
  name: "clear-cache",
  purpose: "deletes a corrupt cache entry and runs the failed jobs again",
  categories: ["infrastructure"],
  // With no key to delete, a rerun would meet the same fault.
  matches: ({ symptom, cacheKey }) => symptom === "corrupt-cache" && cacheKey !== undefined,
  advise: ({ cause, cacheKey }) => ({
    reason: `The job restored a corrupt cache: ${cause}`,
    pauseSeconds: 0,
    cacheKey,
  }),
};
