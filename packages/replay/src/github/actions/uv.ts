import { type KnownAction, type Piece, script, tools } from "./action.ts";

/** Names the line of the Python just installed, such as `3.12` or `3.14t`. uv would prefer .python-version. */
const CHOOSE_PYTHON = `echo "UV_PYTHON=$(python -c 'import sysconfig; print(sysconfig.get_config_var("LDVERSION"))')" >> "$GITHUB_ENV"`;
const ACTIVATE =
  'uv venv && echo "VIRTUAL_ENV=$PWD/.venv" >> "$GITHUB_ENV" && echo "$PWD/.venv/bin" >> "$GITHUB_PATH"';

export const setupUv: KnownAction = {
  names: /^(astral-sh\/setup-uv|hynek\/setup-cached-uv)$/,
  plan({ input, text }) {
    const pieces: Piece[] = [tools({ tool: "uv", version: input("version") })];
    if (text("python-version"))
      pieces.push(tools({ tool: "python", version: input("python-version") }), {
        ...script([CHOOSE_PYTHON]),
        role: "setup",
      });
    if (text("activate-environment") === "true") pieces.push(script([ACTIVATE], input("working-directory")));
    return pieces;
  },
};
