import { createPublicKey, generateKeyPairSync, randomBytes } from "node:crypto";
import { jwtVerify } from "jose";
import { timestamp } from "./bare-repository.ts";
import { GitHubError } from "./errors.ts";

const TOKEN_LIFE_MS = 3_600_000;
const LONGEST_JWT_SECONDS = 600;

export interface App {
  id: number;
  slug: string;
  installationId: number;
  /** In PEM, as GitHub hands it out. */
  privateKey: string;
}

export function newApp(given: Partial<App>): App {
  const privateKey = given.privateKey ?? newPrivateKey();
  return { id: 4242, slug: "regreen", installationId: 777, ...given, privateKey };
}

function newPrivateKey(): string {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return privateKey.export({ type: "pkcs1", format: "pem" }).toString();
}

/** The secret in an Authorization header, whichever scheme carries it. */
export function secretOf(request: Request): string | undefined {
  const [scheme, value] = request.headers.get("authorization")?.split(" ") ?? [];
  if (scheme?.toLowerCase() !== "basic") return value;
  const [user, password] = Buffer.from(value ?? "", "base64")
    .toString()
    .split(":");
  return password || user;
}

export class Credentials {
  readonly app: App | undefined;
  readonly #expiries = new Map<string, number>();
  readonly #now: () => number;

  constructor(lastingToken: string, app: App | undefined, now: () => number) {
    this.app = app;
    this.#now = now;
    this.#expiries.set(lastingToken, Infinity);
  }

  wasIssued(secret = ""): boolean {
    return this.#expiries.has(secret);
  }

  isValid(secret = ""): boolean {
    return this.#now() < (this.#expiries.get(secret) ?? 0);
  }

  /** An installation token in today's shape: long, with dots, dashes and underscores. */
  issue(app: App): { token: string; expires_at: string } {
    const parts = [27, 290, 64].map((bytes) => randomBytes(bytes).toString("base64url"));
    const token = `ghs_${app.id}_${parts.join(".")}`;
    const expiry = this.#now() + TOKEN_LIFE_MS;
    this.#expiries.set(token, expiry);
    return { token, expires_at: timestamp(expiry) };
  }

  /** Judged by the real clock, since the signer does not see the simulated one. */
  async verifyApp(jwt = ""): Promise<App> {
    const { app } = this;
    const verified =
      app &&
      (await jwtVerify(jwt, createPublicKey(app.privateKey), {
        algorithms: ["RS256"],
        requiredClaims: ["iss", "iat", "exp"],
      }).catch(() => undefined));
    if (!app || !verified) throw new GitHubError(401, "A JSON web token could not be decoded");
    const { iss, exp = 0 } = verified.payload;
    if (String(iss) !== String(app.id)) throw new GitHubError(404, "Integration not found");
    if (exp > Date.now() / 1000 + LONGEST_JWT_SECONDS) {
      throw new GitHubError(401, "'Expiration time' claim ('exp') is too far in the future");
    }
    return app;
  }
}
