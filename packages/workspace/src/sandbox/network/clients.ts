import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { stringify as toToml } from "smol-toml";
import { CA_VARIABLES, type NetworkSettings } from "./host.ts";
import type { Registry } from "./registries.ts";

const CA_FILE = "ca.pem";
const PROXY_VARIABLES = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"];
const LOOPBACK = "localhost,127.0.0.1,::1,0.0.0.0";

/** These say which of a mirror's answers to check and how. They hold no secret. */
const PASSED_ON = ["GOPRIVATE", "GONOPROXY", "GONOSUMDB", "GOSUMDB", "COREPACK_INTEGRITY_KEYS"];

function addresses(registries: Registry[], type: Registry["type"], scope?: string): string[] {
  return registries
    .filter((registry) => registry.type === type && registry.scope === scope)
    .map(({ url }) => url.href);
}

/** The first address for each scope of a type; the key of the default is the empty string. */
function byScope(registries: Registry[], type: Registry["type"]): Map<string, string> {
  const ofType = registries.filter((registry) => registry.type === type);
  return new Map(ofType.reverse().map(({ scope = "", url }) => [scope, url.href]));
}

/** The variables that lead package managers and HTTP clients to the forwarder and the registries. */
export function clientEnvironment(
  innerRoot: string,
  proxyUrl: string,
  { env, registries }: NetworkSettings,
): Record<string, string> {
  const [pythonIndex] = addresses(registries, "pypi");
  const extraIndexes = addresses(registries, "pypi", "extra").join(" ");
  const variables = {
    ...Object.fromEntries(PASSED_ON.map((name) => [name, env[name]])),
    ...Object.fromEntries(CA_VARIABLES.map((name) => [name, join(innerRoot, CA_FILE)])),
    ...Object.fromEntries(PROXY_VARIABLES.map((name) => [name, proxyUrl])),
    no_proxy: LOOPBACK,
    NO_PROXY: LOOPBACK,
    NODE_USE_ENV_PROXY: "1",
    COREPACK_NPM_REGISTRY: addresses(registries, "npm")[0]?.replace(/\/$/, ""),
    PIP_INDEX_URL: pythonIndex,
    PIP_EXTRA_INDEX_URL: extraIndexes,
    UV_DEFAULT_INDEX: pythonIndex,
    UV_EXTRA_INDEX_URL: extraIndexes,
    GOPROXY: addresses(registries, "go").join(","),
  };
  return Object.fromEntries(
    Object.entries(variables).filter((entry): entry is [string, string] => Boolean(entry[1])),
  );
}

/** Writes user-level settings, over which a repository's own take precedence, as they do in CI. */
export async function writeClientFiles(
  root: string,
  proxyUrl: string,
  network: NetworkSettings,
): Promise<void> {
  const npm = byScope(network.registries, "npm");
  const files = {
    [CA_FILE]: [...network.authorities, network.disguise?.certificate ?? "", ""].join("\n"),
    "home/.npmrc": [...npm].map(([scope, url]) => `${scope && `${scope}:`}registry=${url}\n`).join(""),
    "home/.yarnrc.yml": yarnSettings(npm, proxyUrl),
    // Cargo looks in the folders above a project, so this holds for any CARGO_HOME.
    ".cargo/config.toml": cargoSettings(byScope(network.registries, "cargo")),
  };
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), content);
  }
}

/** Yarn 2 and later read neither .npmrc nor the proxy variables. */
function yarnSettings(npm: Map<string, string>, proxyUrl: string): string {
  const scopes = [...npm]
    .filter(([scope]) => scope)
    .map(([scope, url]) => [scope.slice(1), { npmRegistryServer: url }]);
  return JSON.stringify({
    httpProxy: proxyUrl,
    httpsProxy: proxyUrl,
    npmRegistryServer: npm.get(""),
    npmScopes: Object.fromEntries(scopes),
    unsafeHttpWhitelist: [...npm.values()]
      .filter((url) => url.startsWith("http:"))
      .map((url) => new URL(url).hostname),
  });
}

function cargoSettings(cargo: Map<string, string>): string {
  const index = (url: string): string => (url.endsWith(".git") ? url : `sparse+${url.replace(/\/?$/, "/")}`);
  const mirror = cargo.get("");
  const named = [...cargo].filter(([name]) => name).map(([name, url]) => [name, { index: index(url) }]);
  return toToml({
    registries: Object.fromEntries(named),
    source: mirror
      ? { "crates-io": { "replace-with": "regreen" }, regreen: { registry: index(mirror) } }
      : {},
  });
}
