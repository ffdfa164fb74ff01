import { type KnownAction, tools } from "./action.ts";

export const setupUv: KnownAction = {
  names: /^astral-sh\/setup-uv$/,
  plan: ({ input }) => [
    tools(
      { tool: "uv", version: input("version") },
      { tool: "python", version: input("python-version"), versionFiles: [".python-version"] },
    ),
  ],
};
