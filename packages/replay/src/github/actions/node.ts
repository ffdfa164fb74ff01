import { filesOf, type KnownAction, script, tools } from "./action.ts";

export const setupNode: KnownAction = {
  names: /^[\w-]+\/setup-node$/,
  plan: ({ input }) => [
    tools({
      tool: "node",
      version: input("node-version"),
      versionFiles: filesOf(input("node-version-file")),
    }),
  ],
};

export const npmInstall: KnownAction = {
  names: /^bahmutov\/npm-install$/,
  plan({ input, text }) {
    const byLockfile = "if [ -f yarn.lock ]; then yarn --frozen-lockfile; else npm ci; fi";
    const command =
      input("install-command") ?? (text("useLockFile") === "false" ? "npm install" : byLockfile);
    return [script([command], input("working-directory"))];
  },
};
