import {
  MAX_CLOCK_SKEW_SECONDS,
  NONCE_HEADER,
  SIGNATURE_HEADER,
  signaturesMatch,
  signCall,
  TIMESTAMP_HEADER,
} from "@regreen/protocol";
import type { HonoRequest } from "hono";
import { Denial, deny, denyUnless, enforce } from "../policy/verdict.ts";
import type { Services } from "../services.ts";
import type { CallerKey } from "../settings.ts";

export interface Authenticated {
  key: CallerKey;
  body: Buffer;
}

export async function authenticate(
  { settings, audit }: Services,
  request: HonoRequest,
): Promise<Authenticated> {
  const header = (name: string): string => request.header(name) ?? "";
  const [timestamp, nonce, signature] = [
    header(TIMESTAMP_HEADER),
    header(NONCE_HEADER),
    header(SIGNATURE_HEADER),
  ];
  const isComplete = /^\d{1,12}$/.test(timestamp) && nonce !== "" && nonce.length <= 200 && signature !== "";
  enforce(denyUnless(isComplete, "bad-signature", "A call needs a timestamp, a nonce and a signature."));
  requireFresh(timestamp);

  const body = Buffer.from(await request.arrayBuffer());
  const parts = { timestamp, nonce, path: request.path, body };
  const key = settings.keys.find(({ secret }) => signaturesMatch(signCall(secret, parts), signature));
  if (!key) throw new Denial(deny("bad-signature", "The signature is not from a key that the proxy knows."));
  // A body that is sent slowly must not outlast the memory of its nonce.
  requireFresh(timestamp);
  enforce(denyUnless(audit.claimNonce(nonce), "used-nonce", "That nonce has been used."));
  return { key, body };
}

function requireFresh(timestamp: string): void {
  const skew = Math.abs(Math.floor(Date.now() / 1000) - Number(timestamp));
  const reason = `The timestamp is ${skew} s from the proxy's clock, and may be ${MAX_CLOCK_SKEW_SECONDS} s.`;
  enforce(denyUnless(skew <= MAX_CLOCK_SKEW_SECONDS, "stale-timestamp", reason));
}
