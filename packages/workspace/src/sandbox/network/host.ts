import { readdir, readFile } from "node:fs/promises";
import { isIP } from "node:net";
import { join } from "node:path";
import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";
import type { Environment } from "@regreen/config";
import type { SandboxSettings } from "../driver.ts";
import { endpointOf } from "./addresses.ts";
import { configuredRegistries, hostRegistries, type Registry } from "./registries.ts";

export const CA_VARIABLES = [
  "NODE_EXTRA_CA_CERTS",
  "SSL_CERT_FILE",
  "CURL_CA_BUNDLE",
  "REQUESTS_CA_BUNDLE",
  "PIP_CERT",
  "GIT_SSL_CAINFO",
  "CARGO_HTTP_CAINFO",
];

const SYSTEM_BUNDLES = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"];
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
const TEN_YEARS_MS = 10 * 365 * 86_400_000;

/** How this host reaches the network, as far as commands depend on it. */
export interface NetworkSettings {
  env: Environment;
  /** The operator's come first, and so take precedence. */
  registries: Registry[];
  /** What the host trusts. */
  authorities: string[];
  /** What the forwarder shows in the place of a registry to whose requests it adds a credential. */
  disguise: { certificate: string; context: SecureContext } | undefined;
}

export class HostNetwork {
  readonly #env: Environment;
  readonly #configured: Registry[];
  #settings: Promise<NetworkSettings> | undefined;

  /** Throws at once if a registry's token is missing. */
  constructor({ options, env }: SandboxSettings) {
    this.#env = env;
    this.#configured = configuredRegistries(options.registries, env);
  }

  settings(): Promise<NetworkSettings> {
    this.#settings ??= this.#read();
    return this.#settings;
  }

  async #read(): Promise<NetworkSettings> {
    const [ofHost, authorities, disguise] = await Promise.all([
      hostRegistries(this.#env),
      readAuthorities(this.#env),
      makeDisguise(this.#configured),
    ]);
    return { env: this.#env, registries: [...this.#configured, ...ofHost], authorities, disguise };
  }
}

async function readAuthorities(env: Environment): Promise<string[]> {
  const folder = env.SSL_CERT_DIR ?? "";
  const inFolder = (await readdir(folder).catch(() => [])).filter((name) => name.endsWith(".0"));
  const paths = new Set([
    ...SYSTEM_BUNDLES,
    ...CA_VARIABLES.flatMap((name) => env[name] || []),
    ...inFolder.map((name) => join(folder, name)),
  ]);
  const files = await Promise.all([...paths].map((path) => readFile(path, "latin1").catch(() => "")));
  // Only the certificates are taken, since such a file may also hold a private key.
  const found = [...files, ...rootCertificates].flatMap((text) => text.match(CERTIFICATE) ?? []);
  return [...new Map(found.map((certificate) => [certificate.replace(/\s/g, ""), certificate])).values()];
}

/** The certificate can sign no other, its key stays in memory, and only cells trust it. */
async function makeDisguise(registries: Registry[]): Promise<NetworkSettings["disguise"]> {
  const hosts = registries
    .filter(({ url, authorization }) => authorization && url.protocol === "https:")
    .map(({ url }) => endpointOf(url).host);
  if (hosts.length === 0) return undefined;
  const { generate } = await import("selfsigned");
  const altNames = hosts.map((host) =>
    isIP(host) ? { type: 7 as const, ip: host } : { type: 2 as const, value: host },
  );
  const { cert, private: key } = await generate([{ name: "commonName", value: "Regreen forwarder" }], {
    keyType: "ec",
    algorithm: "sha256",
    notAfterDate: new Date(Date.now() + TEN_YEARS_MS),
    extensions: [
      { name: "basicConstraints", cA: false },
      { name: "extKeyUsage", serverAuth: true },
      { name: "subjectAltName", altNames },
    ],
  });
  return { certificate: cert, context: createSecureContext({ cert, key }) };
}
