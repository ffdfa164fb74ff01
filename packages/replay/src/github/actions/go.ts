import { filesOf, type KnownAction, tools } from "./action.ts";

export const setupGo: KnownAction = {
  names: /^[\w-]+\/setup-go$/,
  plan: ({ input }) => [
    tools({ tool: "go", version: input("go-version"), versionFiles: filesOf(input("go-version-file")) }),
  ],
};
