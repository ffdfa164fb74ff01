import { type KnownAction, tools } from "./action.ts";

export const setupUv: KnownAction = {
  names: /^astral-sh\/setup-uv$/,
  plan({ input, text }) {
    const uv = { tool: "uv", version: input("version") } as const;
    return [
      text("python-version") ? tools(uv, { tool: "python", version: input("python-version") }) : tools(uv),
    ];
  },
};
