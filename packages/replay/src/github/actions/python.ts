import { filesOf, type KnownAction, pipInstall, tools } from "./action.ts";

export const setupPython: KnownAction = {
  names: /^[\w-]+\/setup-python$/,
  plan: ({ input }) => [
    tools({
      tool: "python",
      version: input("python-version"),
      versionFiles: filesOf(input("python-version-file"), ".python-version"),
    }),
  ],
};

export const installPoetry: KnownAction = {
  names: /^(snok\/install-poetry|abatilo\/actions-poetry|gr1n\/setup-poetry)$/,
  plan: ({ text }) => [pipInstall("poetry", text("version") || text("poetry-version"))],
};

export const installHatch: KnownAction = {
  names: /^pypa\/hatch$/,
  plan: ({ text }) => [pipInstall("hatch", text("version"))],
};

export const setupPdm: KnownAction = {
  names: /^pdm-project\/setup-pdm$/,
  plan: async (use) => [...(await setupPython.plan(use)), pipInstall("pdm", use.text("version"))],
};
