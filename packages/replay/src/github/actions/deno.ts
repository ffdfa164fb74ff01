import { filesOf, type KnownAction, tools } from "./action.ts";

export const setupDeno: KnownAction = {
  names: /^denoland\/setup-deno$/,
  plan: ({ input, text }) => [
    tools({
      tool: "deno",
      version: text("deno-version") === "lts" ? "stable" : input("deno-version"),
      versionFiles: filesOf(input("deno-version-file")),
    }),
  ],
};
