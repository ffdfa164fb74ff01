import { type KnownAction, script } from "./action.ts";

/** The command runs once: a proof should not pass on a second try. */
export const retry: KnownAction = {
  names: /^nick-(fields|invision)\/retry$/,
  plan: ({ input }) => [script([input("command")])],
};
