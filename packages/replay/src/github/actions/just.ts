import { type KnownAction, tools } from "./action.ts";

export const setupJust: KnownAction = {
  names: /^extractions\/setup-just$/,
  plan: ({ input }) => [tools({ tool: "just", version: input("just-version") })],
};
