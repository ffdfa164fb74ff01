import type { Line } from "../input/lines.ts";
import { fileOf, findFirst } from "../search.ts";
import type { TestFailure } from "./test-run.ts";

const PLACE = /^ *thread '[^']*'(?: \(\d+\))? panicked at (?<path>[^:]+):(?<row>\d+)/;

/** Where a Rust test panicked, and the message on the line below. */
export function readPanic(block: Line[]): Pick<TestFailure, "reason" | "file"> {
  const place = findFirst(block, PLACE);
  return { reason: place && block[place.index + 1]?.body.trim(), file: fileOf(place) };
}
