import type { ToolRequest } from "../../types.ts";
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

/** The successor of pnpm/action-setup also brings a runtime, and installs unless told not to. */
export const setupPnpmAndRuntime: KnownAction = {
  names: /^pnpm\/setup$/,
  plan({ input, text }) {
    const versionFiles = filesOf(input("package-json-file"), "package.json");
    const [name, version] = text("runtime").split("@");
    const runtime: ToolRequest = {
      tool: name === "bun" || name === "deno" ? name : "node",
      version: version === "lts" ? "lts/*" : version,
      versionFiles: [".node-version", ".nvmrc", ...versionFiles],
    };
    const setup = tools(runtime, { tool: "pnpm", version: input("version"), versionFiles });
    return text("install") === "false" ? [setup] : [setup, script(["pnpm install"])];
  },
};
