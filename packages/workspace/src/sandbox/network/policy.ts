import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { attachedNetworks, authorityOf, type Endpoint, endpointOf, isPublicAddress } from "./addresses.ts";
import type { NetworkSettings } from "./host.ts";
import type { Registry } from "./registries.ts";
import { upstreamProxyFor } from "./upstream.ts";

const MAX_LEARNED_HOSTS = 1000;

export class Refusal extends Error {
  readonly host: string;

  constructor(host: string, reason: string) {
    super(`Regreen's sandbox refused ${host}: ${reason}. The operator can name it in sandbox.registries.`);
    this.host = host;
  }
}

/** Where an allowed connection goes: to the addresses that were checked, or through the host's own proxy. */
export interface Route extends Endpoint {
  addresses: LookupAddress[];
  upstream: URL | undefined;
}

/** Decides where one job's commands may connect. */
export class NetworkPolicy {
  readonly network: NetworkSettings;
  readonly #registries: Set<string>;
  readonly #credentialed: Registry[];
  readonly #learned = new Set<string>();
  #sealed = false;

  constructor(network: NetworkSettings, fromFork: boolean) {
    this.network = network;
    this.#registries = new Set(network.registries.map(({ url }) => authorityOf(endpointOf(url))));
    this.#credentialed = network.registries
      .filter(({ authorization }) => authorization && !fromFork)
      .sort((left, right) => right.url.pathname.length - left.url.pathname.length);
  }

  /** The registries on the host's loopback, by port. */
  get loopbackRegistries(): Map<number, URL> {
    const local = this.network.registries.filter(({ url }) =>
      ["localhost", "127.0.0.1"].includes(url.hostname),
    );
    return new Map(local.reverse().map(({ url }) => [endpointOf(url).port, url]));
  }

  seal(alsoKnown: string[] = []): string[] {
    for (const host of alsoKnown) this.#learned.add(host);
    this.#sealed = true;
    return [...this.#learned];
  }

  /** Throws a Refusal where the answer is no. */
  async route(url: URL): Promise<Route> {
    const endpoint = endpointOf(url);
    const isRegistry = this.#registries.has(authorityOf(endpoint));
    // This comes before the lookup, since a name can carry data to its name server.
    if (!isRegistry) this.#checkLearned(endpoint.host);
    const upstream = upstreamProxyFor(url, this.network.env);
    const addresses = await lookup(endpoint.host, { all: true }).catch((error) => {
      // Behind a proxy, public names often do not resolve. A name without a dot is a local one.
      if (upstream && (isRegistry || endpoint.host.includes("."))) return [];
      throw error;
    });
    if (!isRegistry) this.#learn(endpoint.host, addresses);
    return { ...endpoint, addresses, upstream };
  }

  /** The registry at this place whose requests the forwarder must read, to add a credential. */
  credentialedAt(endpoint: Endpoint): URL | undefined {
    return this.#credentialed.find(({ url }) => authorityOf(endpointOf(url)) === authorityOf(endpoint))?.url;
  }

  authorizationFor(method: string | undefined, target: URL): string | undefined {
    if (method !== "GET" && method !== "HEAD") return undefined;
    // A server that decodes before it resolves the path would leave the registry's folder.
    if (/(\/|%2f|%5c)(\.|%2e){2}(\/|%2f|%5c|;|$)/i.test(target.pathname)) return undefined;
    const covers = ({ url }: Registry): boolean =>
      url.origin === target.origin && `${target.pathname}/`.startsWith(url.pathname.replace(/\/?$/, "/"));
    return this.#credentialed.find(covers)?.authorization;
  }

  #checkLearned(host: string): void {
    if (this.#learned.has(host)) return;
    if (this.#sealed) throw new Refusal(host, "the CI's own steps did not use this host");
    if (this.#learned.size >= MAX_LEARNED_HOSTS) throw new Refusal(host, "the job has used too many hosts");
  }

  #learn(host: string, addresses: LookupAddress[]): void {
    const attached = attachedNetworks();
    if (!addresses.every(({ address }) => isPublicAddress(address, attached))) {
      throw new Refusal(host, "its address is not public");
    }
    this.#checkLearned(host);
    this.#learned.add(host);
  }
}
