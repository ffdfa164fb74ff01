import { createHmac, hash, randomUUID, timingSafeEqual } from "node:crypto";

export const TIMESTAMP_HEADER = "x-regreen-timestamp";
export const NONCE_HEADER = "x-regreen-nonce";
export const SIGNATURE_HEADER = "x-regreen-signature";
export const PROTOCOL_HEADER = "x-regreen-protocol";
export const MAX_CLOCK_SKEW_SECONDS = 30;

export interface SignedParts {
  timestamp: string;
  nonce: string;
  path: string;
  body: string | Uint8Array;
}

export function hmacSignature(key: string, message: string | Uint8Array): string {
  return `sha256=${createHmac("sha256", key).update(message).digest("hex")}`;
}

export function signCall(key: string, { timestamp, nonce, path, body }: SignedParts): string {
  return hmacSignature(key, `${timestamp}\n${nonce}\n${path}\n${hash("sha256", body)}`);
}

export function signaturesMatch(expected: string, given: string): boolean {
  const [left, right] = [Buffer.from(expected), Buffer.from(given)];
  return left.length === right.length && timingSafeEqual(left, right);
}

export function signedHeaders(key: string, path: string, body: string | Uint8Array): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const nonce = randomUUID();
  return {
    [TIMESTAMP_HEADER]: timestamp,
    [NONCE_HEADER]: nonce,
    [SIGNATURE_HEADER]: signCall(key, { timestamp, nonce, path, body }),
  };
}
