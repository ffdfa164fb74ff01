import { isDeepStrictEqual } from "node:util";
import { z } from "zod";

type Values = Record<string, unknown>;

export interface Leg {
  values: Values;
  /** The values that GitHub puts in the job's name: not those that `include` adds to a combination. */
  shown: string[];
}

const Entries = z.array(z.record(z.string(), z.unknown())).default([]);
const Matrix = z.object({ include: Entries, exclude: Entries }).catchall(z.array(z.unknown()));

export function expandMatrix(matrix: unknown): Leg[] {
  const { include, exclude, ...axes } = Matrix.parse(matrix);
  const combinations = Object.keys(axes).length > 0 ? product(axes) : [];
  const kept = combinations.filter(
    (values) => !exclude.some((entry) => agree(values, entry, Object.keys(entry))),
  );
  const legs = kept.map(toLeg);
  const extraLegs: Leg[] = [];
  for (const entry of include) {
    const shared = Object.keys(entry).filter((key) => key in axes);
    const fitting = legs.filter(({ values }) => agree(values, entry, shared));
    for (const { values } of fitting) Object.assign(values, entry);
    if (fitting.length === 0) extraLegs.push(toLeg(entry));
  }
  return [...legs, ...extraLegs];
}

function product(axes: Record<string, unknown[]>): Values[] {
  let combinations: Values[] = [{}];
  for (const [key, options] of Object.entries(axes)) {
    combinations = combinations.flatMap((values) => options.map((option) => ({ ...values, [key]: option })));
  }
  return combinations;
}

function agree(left: Values, right: Values, keys: string[]): boolean {
  return keys.every((key) => isDeepStrictEqual(left[key], right[key]));
}

function toLeg(values: Values): Leg {
  return { values, shown: scalars(values) };
}

function scalars(value: unknown): string[] {
  if (value === null || value === "") return [];
  return typeof value === "object" ? Object.values(value).flatMap(scalars) : [String(value)];
}
