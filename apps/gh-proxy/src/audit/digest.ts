import { hash } from "node:crypto";
import type { Redactor } from "@regreen/redact";

const MAX_ITEMS = 100;
const MAX_DEPTH = 5;
const MAX_TEXT = 2000;
const MAX_TOTAL = 16_000;

/** Text for an audit column. It is masked before it is cut, so that no half of a secret is left. */
export function brief(redactor: Redactor, text: string, limit = MAX_TEXT): string {
  const masked = redactor.text(text);
  return masked.length <= limit ? masked : `${masked.slice(0, limit)}… (${masked.length} characters)`;
}

/** Any JSON value as masked JSON of bounded size. File contents are given as their size and hash. */
export function digest(redactor: Redactor, value: unknown): string {
  let room = MAX_TOTAL;
  const shrink = (inner: unknown, depth: number): unknown => {
    room -= 10;
    if (room < 0 || depth > MAX_DEPTH) return "…";
    if (typeof inner === "string") {
      const text = brief(redactor, inner);
      room -= text.length;
      return text;
    }
    if (Array.isArray(inner)) return shrinkList(inner, depth);
    return typeof inner === "object" && inner !== null ? shrinkObject(inner, depth) : inner;
  };
  const shrinkList = (list: unknown[], depth: number): unknown[] => {
    const kept: unknown[] = [];
    for (const item of list.slice(0, MAX_ITEMS)) if (room > 0) kept.push(shrink(item, depth + 1));
    return kept.length < list.length ? [...kept, `… (${list.length} items)`] : kept;
  };
  const shrinkObject = (object: object, depth: number): object =>
    Object.fromEntries(
      Object.entries(object)
        .slice(0, 20)
        .map(([key, item]) =>
          key === "contentBase64" && typeof item === "string"
            ? ["content", shrink(describeContent(item), depth + 1)]
            : [brief(redactor, key, 40), shrink(item, depth + 1)],
        ),
    );
  return JSON.stringify(shrink(value, 0) ?? null);
}

function describeContent(base64: string): string {
  const bytes = Buffer.from(base64, "base64");
  return `${bytes.length} bytes, sha256 ${hash("sha256", bytes)}`;
}
