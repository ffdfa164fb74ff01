import { gap, type KnownAction } from "./action.ts";

export const containers: KnownAction = {
  names: /^docker[/:]|^(ossf\/scorecard-action|zizmorcore\/zizmor-action)$/,
  plan: ({ name }) => [gap("container", `It runs containers, with ${name}.`)],
};
