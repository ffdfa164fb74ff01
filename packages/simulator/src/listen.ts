import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";

/** `hangUp` cuts the connection, so that the caller never sees the answer. */
export type Handler = (request: Request, hangUp: () => void) => Response | Promise<Response>;

export interface Listener {
  origin: string;
  close(): Promise<void>;
}

export async function listen(handler: Handler, port = 0): Promise<Listener> {
  const server = createServer(
    getRequestListener((request, { incoming }) => handler(request, () => incoming.socket.destroy()), {
      overrideGlobalObjects: false,
      errorHandler: (error) => Response.json({ message: `Simulator fault: ${error}` }, { status: 500 }),
    }),
  );
  // A relayed reply may take hours, and an idle connection that closes would race with its next use.
  server.requestTimeout = 0;
  server.keepAliveTimeout = 0;
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
