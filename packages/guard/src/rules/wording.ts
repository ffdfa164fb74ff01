import { quote } from "../findings.ts";
import type { Unit } from "../outline/types.ts";

/** A unit as the subject of a sentence. */
export function named({ kind, title }: Unit): string {
  return kind === "file" ? "This file" : `The ${kind} ${quote(title)}`;
}
