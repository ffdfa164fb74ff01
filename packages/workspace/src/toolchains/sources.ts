import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { ToolchainError, type ToolName } from "./types.ts";

const INSTALL_TIMEOUT_MS = 20 * 60_000;

/** Where a tool comes from. Only names from this file and versions from the source's own list reach a command. */
export interface ToolSource {
  name: string;
  versions(): Promise<string[]>;
  /** Fills `<prefix>/bin`. */
  install(version: string, prefix: string): Promise<void>;
  env?(prefix: string): Record<string, string>;
}

async function runInstaller(program: string, args: string[], cwd = "/"): Promise<string> {
  const result = await execa(program, args, {
    cwd,
    reject: false,
    stdin: "ignore",
    timeout: INSTALL_TIMEOUT_MS,
  });
  if (!result.failed) return result.stdout;
  if (result.code === "ENOENT") throw new ToolchainError(`${program} is not installed on this machine.`);
  const lastLines = result.stderr.trim().split("\n").slice(-3).join(" ");
  throw new ToolchainError(`${program} ${args[0]} failed: ${lastLines || result.shortMessage}`);
}

function condaForge(name: string, extra: { packages?: string[]; env?: ToolSource["env"] } = {}): ToolSource {
  const channel = ["--override-channels", "--channel", "conda-forge"];
  return {
    name: "conda-forge",
    env: extra.env,
    async versions(): Promise<string[]> {
      const found = JSON.parse(await runInstaller("micromamba", ["search", ...channel, "--json", name]));
      return found.result.pkgs.map((build: { version: string }) => build.version);
    },
    async install(version: string, prefix: string): Promise<void> {
      const packages = [`${name}==${version}`, ...(extra.packages ?? [])];
      await runInstaller("micromamba", [
        "create",
        "--yes",
        "--quiet",
        ...channel,
        "--prefix",
        prefix,
        ...packages,
      ]);
    },
  };
}

/** Package managers come from their makers' own npm packages, since repositories pin them to the exact version. */
function npmPackages(names: string[], nameFor: (version: string) => string): ToolSource {
  return {
    name: "the npm registry",
    async versions(): Promise<string[]> {
      const lists = names.map((name) => runInstaller("npm", ["view", name, "versions", "--json"]));
      return (await Promise.all(lists)).flatMap((list, index) =>
        [JSON.parse(list)].flat().filter((version: string) => nameFor(version) === names[index]),
      );
    },
    async install(version: string, prefix: string): Promise<void> {
      await mkdir(prefix, { recursive: true });
      const flags = ["--global", "--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"];
      await runInstaller("npm", ["install", ...flags, `${nameFor(version)}@${version}`], prefix);
    },
  };
}

export const SOURCES: Record<ToolName, ToolSource> = {
  node: condaForge("nodejs"),
  pnpm: npmPackages(["pnpm"], () => "pnpm"),
  yarn: npmPackages(["yarn", "@yarnpkg/cli-dist"], (version) =>
    /^[01]\./.test(version) ? "yarn" : "@yarnpkg/cli-dist",
  ),
  bun: condaForge("bun"),
  deno: condaForge("deno"),
  python: condaForge("python", { packages: ["pip"] }),
  uv: condaForge("uv"),
  ruff: condaForge("ruff"),
  // conda-forge's Go looks for its own C compiler by default.
  go: condaForge("go-nocgo", {
    env: () => ({ GOTOOLCHAIN: "local", CGO_ENABLED: "1", CC: "gcc", CXX: "g++" }),
  }),
  "golangci-lint": condaForge("golangci-lint"),
  java: condaForge("openjdk", { env: (prefix) => ({ JAVA_HOME: join(prefix, "lib/jvm") }) }),
  maven: condaForge("maven"),
  rust: condaForge("rust"),
  just: condaForge("just"),
  postgres: condaForge("postgresql"),
  redis: condaForge("redis-server"),
};
