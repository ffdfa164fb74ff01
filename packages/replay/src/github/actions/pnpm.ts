import { filesOf, type KnownAction, script, tools } from "./action.ts";

export const setupPnpm: KnownAction = {
  names: /^pnpm\/action-setup$/,
  plan({ input, text }) {
    const pnpm = tools({
      tool: "pnpm",
      version: input("version"),
      versionFiles: filesOf(input("package_json_file"), "package.json"),
    });
    const install = text("run_install").trim();
    if (/^(false|null)?$/.test(install)) return [pnpm];
    const recursive = install === "true" || /recursive"?:\s*true/.test(install) ? ["--recursive"] : [];
    return [pnpm, script(["pnpm install", ...recursive, ...(install.match(/--[\w=-]+/g) ?? [])])];
  },
};
