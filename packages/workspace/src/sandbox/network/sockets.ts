import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";

export async function listenOnLoopback(): Promise<Server> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  return server;
}

export function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}
