import { type Claim, claim, claimKey, isBound, negate } from "./claim.ts";
import { opaque } from "./values.ts";

/** A condition, as logic over claims. */
export type Formula = { claim: Claim } | { all: Formula[] } | { any: Formula[] };

export const ALWAYS: Formula = { all: [] };
export const NEVER: Formula = { any: [] };

/** Conditions with more distinct parts are not compared by truth table. */
const MAX_ATOMS = 10;

/** A condition of which only the wording is known. */
export function atom(text: string): Formula {
  return { claim: claim(opaque(text), "truthy") };
}

export function not(formula: Formula): Formula {
  if ("claim" in formula) return { claim: negate(formula.claim) };
  return "all" in formula ? { any: formula.all.map(not) } : { all: formula.any.map(not) };
}

export function conjuncts(formula: Formula): Formula[] {
  if ("all" in formula) return formula.all.flatMap(conjuncts);
  return "any" in formula && formula.any.length === 1 ? formula.any.flatMap(conjuncts) : [formula];
}

export function claimsIn(formula: Formula): Claim[] {
  return "claim" in formula
    ? [formula.claim]
    : ("all" in formula ? formula.all : formula.any).flatMap(claimsIn);
}

export function formulaKey(formula: Formula, form: "plain" | "resolved"): string {
  if ("claim" in formula) return claimKey(formula.claim, form);
  const [name, members] = "all" in formula ? ["all", formula.all] : ["any", formula.any];
  return `${name}(${members.map((member) => formulaKey(member, form))})`;
}

/** A claim and its negation share one variable of the truth table. */
function variableOf(of: Claim): { name: string; positive: boolean } {
  const positive = isBound(of) ? of.relation === "below" : !of.negated;
  return { name: claimKey(positive ? of : negate(of), "plain"), positive };
}

function evaluator(formula: Formula, names: string[]): (row: number) => boolean {
  if ("claim" in formula) {
    const { name, positive } = variableOf(formula.claim);
    const bit = 1 << names.indexOf(name);
    return (row) => Boolean(row & bit) === positive;
  }
  const members = ("all" in formula ? formula.all : formula.any).map((member) => evaluator(member, names));
  return "all" in formula
    ? (row) => members.every((holds) => holds(row))
    : (row) => members.some((holds) => holds(row));
}

/** Whether `conclusion` holds wherever `premise` does; false where they are too large to tell. */
export function implies(premise: Formula, conclusion: Formula): boolean {
  const claims = [...claimsIn(premise), ...claimsIn(conclusion)];
  const names = [...new Set(claims.map((each) => variableOf(each).name))];
  if (names.length > MAX_ATOMS) return containsAllParts(premise, conclusion);
  const [given, follows] = [evaluator(premise, names), evaluator(conclusion, names)];
  for (let row = 0; row < 2 ** names.length; row++) if (given(row) && !follows(row)) return false;
  return true;
}

function containsAllParts(premise: Formula, conclusion: Formula): boolean {
  const options = (formula: Formula): Set<string> =>
    new Set(("any" in formula ? formula.any : [formula]).map((member) => formulaKey(member, "plain")));
  const given = conjuncts(premise).map(options);
  return conjuncts(conclusion)
    .map(options)
    .every((needed) => given.some((part) => part.isSubsetOf(needed)));
}
