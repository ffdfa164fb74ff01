import { randomUUID } from "node:crypto";
import type { Cell } from "../sandbox/types.ts";
import { type Toolchain, ToolchainError } from "./types.ts";

const START_TIMEOUT_MS = 120_000;

/** A throwaway server, in place of a container image. */
export interface Service {
  tool: "postgres" | "redis";
  version: string;
  port: number;
  /** The image's own settings, such as POSTGRES_USER. */
  env: Record<string, string>;
}

export const DEFAULT_PORTS: Record<Service["tool"], number> = { postgres: 5432, redis: 6379 };

/** Each server is ready once its own socket answers, which tells it from another job's on the same port. */
const SCRIPTS: Record<Service["tool"], { serve: string; ready: string }> = {
  postgres: {
    serve: `
      auth=(--auth-local=trust --auth-host=trust)
      if [ -n "$POSTGRES_PASSWORD" ] && [ "$POSTGRES_HOST_AUTH_METHOD" != trust ]; then
        echo "$POSTGRES_PASSWORD" > "$DATA.password"
        auth=(--auth-local=trust --auth-host=md5 --pwfile="$DATA.password")
      fi
      initdb -D "$DATA" -U "$POSTGRES_USER" "\${auth[@]}" --encoding=UTF8 --no-sync
      if [ "$POSTGRES_DB" != postgres ]; then
        echo "CREATE DATABASE \\"$POSTGRES_DB\\"" | postgres --single -F -D "$DATA" postgres
      fi
      exec postgres -F -D "$DATA" -p "$PORT" -h localhost -k "$DATA"`,
    ready: 'pg_isready -h "$DATA" -p "$PORT" -U "$POSTGRES_USER"',
  },
  redis: {
    serve: `
      mkdir "$DATA"
      exec redis-server --port "$PORT" --bind 127.0.0.1 -::1 --save "" --dir "$DATA" --unixsocket "$DATA/socket"`,
    ready: 'redis-cli -s "$DATA/socket" ping',
  },
};

/** The server behind an image such as `postgres:16-alpine`, if it is one that can be stood in for. */
export function serviceOfImage(image: string): Pick<Service, "tool" | "version"> | undefined {
  const match = /^(?:(?:[\w.-]+\/)*library\/)?(postgres|redis)(?::(\d+(?:\.\d+)?)?[^@]*)?(?:@.*)?$/.exec(
    image,
  );
  return match ? { tool: match[1] as Service["tool"], version: match[2] ?? "" } : undefined;
}

/** Starts an empty server on the cell's loopback. */
export async function startService(
  cell: Cell,
  service: Service,
  toolchain: Toolchain,
): Promise<AsyncDisposable> {
  const { serve, ready } = SCRIPTS[service.tool];
  const user = service.env.POSTGRES_USER || "postgres";
  const env = {
    POSTGRES_USER: user,
    POSTGRES_DB: service.env.POSTGRES_DB || user,
    POSTGRES_PASSWORD: service.env.POSTGRES_PASSWORD ?? "",
    POSTGRES_HOST_AUTH_METHOD: service.env.POSTGRES_HOST_AUTH_METHOD ?? "",
    PORT: String(service.port),
    DATA: `${cell.innerRoot}/tmp/${randomUUID().slice(0, 8)}`,
  };
  try {
    const tools = { path: [toolchain.bin], readable: toolchain.readable };
    return await cell.start({
      argv: ["bash", "-ec", serve],
      ready: ["bash", "-c", ready],
      env,
      timeoutMs: START_TIMEOUT_MS,
      ...tools,
    });
  } catch (error) {
    throw new ToolchainError(`${toolchain.label} did not start: ${(error as Error).message}`, {
      cause: error,
    });
  }
}
