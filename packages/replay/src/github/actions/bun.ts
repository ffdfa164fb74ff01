import { filesOf, type KnownAction, tools } from "./action.ts";

export const setupBun: KnownAction = {
  names: /^oven-sh\/setup-bun$/,
  plan: ({ input }) => [
    tools({
      tool: "bun",
      version: input("bun-version"),
      versionFiles: filesOf(input("bun-version-file"), "package.json"),
    }),
  ],
};
