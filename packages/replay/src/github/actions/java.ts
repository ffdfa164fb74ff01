import { filesOf, type KnownAction, nothing, tools } from "./action.ts";

export const setupJava: KnownAction = {
  names: /^[\w-]+\/setup-java$/,
  plan: ({ input }) => [
    tools({
      tool: "java",
      version: input("java-version"),
      versionFiles: filesOf(input("java-version-file")),
    }),
  ],
};

export const setupGradle: KnownAction = {
  names: /^gradle\/(actions\/(setup-gradle|wrapper-validation)|wrapper-validation-action)$/,
  plan: () => [nothing("The repository's own Gradle wrapper is used.")],
};
