import { once } from "node:events";
import { request as httpRequest, type OutgoingHttpHeaders } from "node:http";
import { connect, isIP, type Socket } from "node:net";
import { connect as connectTls, createSecureContext, type SecureContext } from "node:tls";
import type { Environment } from "@regreen/config";
import { authorityOf, endpointOf } from "./addresses.ts";
import type { Route } from "./policy.ts";
import { basicAuthorization } from "./registries.ts";

/** The proxy that Regreen's own environment names for an address. */
export function upstreamProxyFor(url: URL, env: Environment): URL | undefined {
  const variable = `${url.protocol.slice(0, -1)}_proxy`;
  const proxy = env[variable] || env[variable.toUpperCase()];
  if (!proxy) return undefined;
  const { host, port } = endpointOf(url);
  const exempt = `localhost,127.0.0.1,::1,${env.no_proxy || env.NO_PROXY || ""}`
    .toLowerCase()
    .split(/[\s,]+/);
  const isExempt = exempt.some((entry) => {
    const suffix = `.${entry.replace(/^\*?\./, "")}`;
    return entry === "*" || `.${host}`.endsWith(suffix) || `.${host}:${port}`.endsWith(suffix);
  });
  return isExempt ? undefined : new URL(proxy.includes("://") ? proxy : `http://${proxy}`);
}

export function proxyHeaders({ username, password }: URL): OutgoingHttpHeaders {
  if (!username) return {};
  return {
    "proxy-authorization": basicAuthorization(decodeURIComponent(username), decodeURIComponent(password)),
  };
}

/** Makes one cell's connections to the outside. Aborting the signal closes them all. */
export class Dialer {
  readonly #authorities: string[];
  readonly #signal: AbortSignal;
  #trust: SecureContext | undefined;

  constructor(authorities: string[], signal: AbortSignal) {
    this.#authorities = authorities;
    this.#signal = signal;
  }

  /** A stream of bytes to the route's host. */
  async tunnel(route: Route): Promise<Socket> {
    if (!route.upstream) return this.#direct(route);
    const socket = await this.toProxy(route.upstream);
    const authority = authorityOf(route);
    const headers = { host: authority, ...proxyHeaders(route.upstream) };
    const request = httpRequest({
      method: "CONNECT",
      path: authority,
      headers,
      createConnection: () => socket,
    });
    const [response, , head] = await once(request.end(), "connect");
    if (response.statusCode === 200) {
      socket.unshift(head);
      return socket;
    }
    socket.destroy();
    throw new Error(`the host's proxy answered ${response.statusCode}`);
  }

  async toProxy(proxy: URL): Promise<Socket> {
    const endpoint = endpointOf(proxy);
    const socket = await ready(connect({ ...endpoint, signal: this.#signal }), "connect");
    return proxy.protocol === "https:" ? this.secure(socket, endpoint.host) : socket;
  }

  secure(socket: Socket, host: string): Promise<Socket> {
    this.#trust ??= createSecureContext({ ca: this.#authorities });
    const name = isIP(host) ? { host } : { servername: host };
    return ready(connectTls({ socket, ...name, secureContext: this.#trust }), "secureConnect");
  }

  /** The name is not looked up again, so it cannot change to an address that was not checked. */
  #direct({ host, port, addresses }: Route): Promise<Socket> {
    const socket = connect({
      host,
      port,
      noDelay: true,
      signal: this.#signal,
      autoSelectFamily: true,
      lookup: (_name, _options, answer) => process.nextTick(answer, null, addresses),
    });
    return ready(socket, "connect");
  }
}

async function ready(socket: Socket, event: string): Promise<Socket> {
  // A later error closes the socket, and whatever is piped to it follows.
  socket.on("error", () => socket.destroy());
  await once(socket, event);
  return socket;
}
