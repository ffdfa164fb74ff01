import { filesOf, type KnownAction, script, tools } from "./action.ts";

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
  names: /^(snok\/install-poetry|abatilo\/actions-poetry)$/,
  plan({ text }) {
    const version = text("version") || text("poetry-version");
    return [script([/^\d/.test(version) ? `pip install poetry==${version}` : "pip install poetry"])];
  },
};

export const preCommit: KnownAction = {
  names: /^pre-commit\/action$/,
  plan: ({ input }) => [
    script(["pip install pre-commit"]),
    script(["pre-commit run --show-diff-on-failure", input("extra_args") ?? "--all-files"]),
  ],
};

export const ruff: KnownAction = {
  names: /^(astral-sh|chartboost)\/ruff-action$/,
  plan: ({ input }) => [
    tools({ tool: "ruff", version: input("version") }),
    script(["ruff", input("args") ?? "check", input("src") ?? "."]),
  ],
};
