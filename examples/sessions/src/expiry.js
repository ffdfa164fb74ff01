import ms from "ms";

export function expiresAt(start, lifetime) {
  return new Date(start.getTime() + ms(lifetime));
}
