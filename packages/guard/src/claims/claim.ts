import { literalsIn } from "../syntax/code.ts";
import type { Value } from "./values.ts";

export type Relation =
  | "equals"
  | "near"
  | "below"
  | "above"
  | "contains"
  | "within"
  | "type"
  | "truthy"
  | "throws"
  | "succeeds"
  | "called"
  /** One of `alternatives` holds. */
  | "either"
  /** The test fails if it gets here. */
  | "unreached"
  /** How many assertions must run. */
  | "count"
  /** A matcher or helper whose meaning is not known. */
  | "other";

/** What an assertion says, in one form for all languages and libraries. */
export interface Claim {
  subject: Value;
  relation: Relation;
  negated: boolean;
  expected: Value[];
  /** The library's own word for the relation. */
  matcher: string;
  /** For a bound: whether the limit itself is allowed. */
  inclusive?: boolean;
  tolerance?: number;
  alternatives?: Claim[];
}

export function claim(
  subject: Value,
  relation: Relation,
  expected: Value[] = [],
  matcher: string = "",
): Claim {
  return constantLast({ subject, relation, expected, matcher, negated: false });
}

export function isBound({ relation }: Claim): boolean {
  return relation === "below" || relation === "above";
}

function opposite(relation: Relation): Relation {
  return relation === "below" ? "above" : relation === "above" ? "below" : relation;
}

export function negate(original: Claim): Claim {
  if (!isBound(original)) return { ...original, negated: !original.negated };
  return { ...original, relation: opposite(original.relation), inclusive: !original.inclusive };
}

/** The same claim with its sides exchanged, where that is possible. */
export function mirror(original: Claim): Claim | undefined {
  const [other, ...rest] = original.expected;
  const isSymmetric = original.relation === "equals" || original.relation === "near" || isBound(original);
  if (!other || rest.length > 0 || !isSymmetric) return undefined;
  return { ...original, subject: other, expected: [original.subject], relation: opposite(original.relation) };
}

function constantLast(original: Claim): Claim {
  const isBackwards = original.subject.constant && original.expected[0]?.constant === false;
  return (isBackwards && mirror(original)) || original;
}

export function claimKey(of: Claim, form: "plain" | "resolved"): string {
  const sides = [of.subject, ...of.expected].map((value) => value[form]);
  if (of.relation === "equals") sides.sort();
  const relation = of.relation === "other" ? of.matcher : of.relation;
  const alternatives = of.alternatives?.map((alternative) => claimKey(alternative, form));
  return [of.negated, relation, of.inclusive, of.tolerance, ...(alternatives ?? sides)].join(" | ");
}

/** The strings and numbers on both sides of a claim. */
export function literalsOf({ subject, expected }: Claim): string[] {
  return [subject, ...expected].flatMap((value) => literalsIn(value.resolved));
}

/** Whether a claim holds whatever the code does, as `expect(true).toBe(true)` does. */
export function isVacuous({ subject, relation, expected, alternatives }: Claim): boolean {
  if (alternatives) return alternatives.some(isVacuous);
  if (relation === "unreached" || relation === "count" || relation === "other") return false;
  const isOwnEcho =
    relation === "equals" && subject.plain === expected[0]?.plain && !subject.plain.includes("(");
  const isWrittenOut = /^(true|false|null|[\d.]+|".*")$/i.test(subject.plain) && subject.constant;
  return (
    isOwnEcho || (isWrittenOut && expected.every((value) => value.plain === value.resolved && value.constant))
  );
}
