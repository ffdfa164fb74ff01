import { filesOf, type KnownAction, script, tools } from "./action.ts";

export const setupGo: KnownAction = {
  names: /^[\w-]+\/setup-go$/,
  plan: ({ input }) => [
    tools({ tool: "go", version: input("go-version"), versionFiles: filesOf(input("go-version-file")) }),
  ],
};

export const golangciLint: KnownAction = {
  names: /^golangci\/golangci-lint-action$/,
  plan: ({ input }) => [
    tools({ tool: "golangci-lint", version: input("version") }),
    script(["golangci-lint run", input("args")], input("working-directory")),
  ],
};
