import { gap, type KnownAction } from "./action.ts";

export const containers: KnownAction = {
  names: /^docker[/:]/,
  plan: ({ name }) => [gap("container", `It runs containers, with ${name}.`)],
};
