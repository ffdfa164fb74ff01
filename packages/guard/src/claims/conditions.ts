import { chainOf, dotted, type Operation, operationsOf, prefixed, unwrap } from "../syntax/expressions.ts";
import { isCall, type Node } from "../syntax/node.ts";
import { type Claim, claim } from "./claim.ts";
import { ALWAYS, atom, claimsIn, conjuncts, type Formula, NEVER, not } from "./formula.ts";
import { isKnownMatcher, matcherClaim } from "./matchers.ts";
import { constant, type Scope } from "./values.ts";

/** Predicates that take their subject as the first argument. */
const STATIC_PREDICATE =
  /^(isinstance|(reflect|bytes|strings|slices|maps|cmp|errors|math|np|numpy|Objects|Arrays)\.\w+)$/;

export function conditionOf(wrapped: Node, scope: Scope): Formula {
  const node = unwrap(wrapped);
  const negated = prefixed(node, "!", "not");
  if (negated) return not(conditionOf(negated, scope));
  const operations = operationsOf(node).map((operation) => operationFormula(operation, scope));
  if (operations.length > 0 && operations.every((formula) => formula !== undefined))
    return { all: operations };
  const predicate = isCall(node) ? predicateClaim(node, scope) : undefined;
  if (predicate) return { claim: predicate };
  const value = scope.value(node);
  if (value.condition) return value.condition;
  // Code that is not in sight may set a variable, so only a literal is taken at its word.
  if (value.constant && value.plain !== value.resolved)
    return atom(`${value.plain}, set to ${value.resolved}`);
  if (/^(false|0|null|undefined|"")$/i.test(value.resolved)) return NEVER;
  if (/^(true|1|".+")$/i.test(value.resolved) && value.constant) return ALWAYS;
  return { claim: claim(value, "truthy") };
}

function operationFormula({ left, operator, right }: Operation, scope: Scope): Formula | undefined {
  if (operator === "&&" || operator === "and")
    return { all: [conditionOf(left, scope), conditionOf(right, scope)] };
  if (operator === "||" || operator === "or")
    return { any: [conditionOf(left, scope), conditionOf(right, scope)] };
  if (operator.endsWith("in") && !scope.value(right).constant) {
    return { claim: matcherClaim(operator.replace("in", "contains"), scope.value(right), [left], scope) };
  }
  if (!isKnownMatcher(operator)) return undefined;
  return matcherFormula(operator, left, [right], scope);
}

function predicateClaim(call: Node, scope: Scope): Claim | undefined {
  const chain = chainOf(call);
  const { name = "", args = [] } = chain.at(-1) ?? {};
  const owner = chain.at(-2)?.node;
  if (owner && /^is_(ok|err)$/.test(name))
    return { ...claim(scope.value(owner), "succeeds"), negated: name === "is_err" };
  const matcher = name.replace(/^isclose$/, "close");
  if (!matcher || !isKnownMatcher(matcher) || /^(some|match|exists?)$/.test(name)) return undefined;
  const [first, ...rest] = args;
  if (first && STATIC_PREDICATE.test(dotted(chain)))
    return matcherClaim(matcher, scope.value(first), rest, scope);
  return owner && matcherClaim(matcher, scope.value(owner), args, scope);
}

/** As `matcherClaim`, but a subject that is only said to be true or false is itself read as a condition. */
export function matcherFormula(matcher: string, subject: Node, args: Node[], scope: Scope): Formula {
  const read = matcherClaim(matcher, scope.value(subject), args, scope);
  const stated = read.relation === "equals" ? read.expected[0]?.plain.toLowerCase() : undefined;
  const inner = read.subject.plain === scope.value(subject).plain ? subject : args[0];
  if (!inner || (read.relation !== "truthy" && stated !== "true" && stated !== "false"))
    return { claim: read };
  const condition = conditionOf(inner, scope);
  const formula = "claim" in condition ? { claim: { ...condition.claim, matcher } } : condition;
  return read.negated === (stated === "false") ? formula : not(formula);
}

/** The separate claims that asserting a formula makes. */
export function assertedClaims(formula: Formula): Claim[] {
  return conjuncts(formula).map((part) => {
    if ("claim" in part) return part.claim;
    const alternatives = claimsIn(part);
    const subject = alternatives[0]?.subject;
    if (!subject) return claim(constant(""), "unreached");
    const isAlwaysTrue = "any" in part && part.any.some((member) => conjuncts(member).length === 0);
    return isAlwaysTrue ? claim(constant("true"), "truthy") : { ...claim(subject, "either"), alternatives };
  });
}
