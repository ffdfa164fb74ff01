import { stringValue } from "../syntax/code.ts";
import { chainOf, dotted, isStatement, type Link } from "../syntax/expressions.ts";
import { isCall, isString, type Node } from "../syntax/node.ts";
import { claim } from "./claim.ts";
import { conditionOf, matcherFormula } from "./conditions.ts";
import { type Formula, not } from "./formula.ts";
import { isKnownMatcher } from "./matchers.ts";
import { constant, opaque, type Scope } from "./values.ts";

const FLUENT_START =
  /^(expect|assume|Expect(WithOffset)?|Ω|Eventually|Consistently|assertThat\w*|assert_that|expectTypeOf)$/;
const LINKING_WORD =
  /^(to|be|been|is|that|which|and|has|have|with|at|of|deep|own|eventually|resolves|should|not|as|describedAs|With[A-Z]\w+)$/;
const TAKES_MATCHER = /^(To|ToNot|NotTo|Should|ShouldNot)$/;
const LIBRARY =
  /^(t\.assert|assert(\.strict)?|require|Assert|Assertions|chai\.assert|(np|numpy)\.testing|(s|suite)(\.(Require|Assert))?|t|tt|tap)$/;
const CHECKING_HELPER = /^_?(assert|expect|verify|check|ensure|must|debug_assert|prop_assert)([A-Z_!]|$)/;

/** Reads an assertion in fluent style: `expect(x).not.toBe(1)`, `x.should.equal(1)`, `assertThat(x).isZero()`. */
export function fluentAssertion(chain: Link[], scope: Scope): Formula | undefined {
  const should = chain.findIndex((link, index) => index > 0 && link.name === "should" && !link.args);
  const isSoft = chain[0]?.name === "expect" && /^(soft|poll)$/.test(chain[1]?.name ?? "") && !chain[0].args;
  const opening = isSoft
    ? 1
    : chain.findIndex((link, index) => index < 2 && link.args && FLUENT_START.test(link.name));
  const start = should > 0 ? should : opening;
  const opener = chain[start];
  const subject =
    should > 0 ? chain[should - 1]?.node : opener?.args?.[opener.name.endsWith("Offset") ? 1 : 0];
  if (!opener || !subject) return undefined;
  const links = chain.slice(start + 1);
  const isRustExpect = start === 1 && opener.name === "expect" && isString(subject);
  if (isRustExpect) return undefined;
  const hamcrest =
    links.length === 0 && opener.name.startsWith("assert") ? opener.args?.slice(1).at(-1) : undefined;
  if (hamcrest) return nestedMatcher(subject, hamcrest, scope);
  // `expect(x, "to be", 1)`
  const [, phrase, ...values] = opener.args ?? [];
  if (links.length === 0 && phrase && /^["'](not )?to /.test(phrase.text))
    return matcherFormula(stringValue(phrase), subject, values, scope);
  const formulas = linkedMatchers(subject, links, scope);
  if (opener.name === "assertThatThrownBy") formulas.unshift(matcherFormula("throws", subject, [], scope));
  return { all: formulas };
}

function linkedMatchers(subject: Node, links: Link[], scope: Scope): Formula[] {
  const formulas: Formula[] = [];
  let isNegated = false;
  for (const [index, { name, args }] of links.entries()) {
    if (name === "not") isNegated = !isNegated;
    const isLast = index === links.length - 1;
    const isNavigation = LINKING_WORD.test(name) && (!args || /^(as|describedAs|With)/.test(name));
    const isUncalledMatcher = !args && /^to[A-Z]/.test(name);
    if (isNavigation || isUncalledMatcher || (!args && !isLast)) continue;
    const inner = TAKES_MATCHER.test(name) ? args?.[0] : undefined;
    const matcher = /^an?$/.test(name) ? "type" : name;
    const formula = inner
      ? nestedMatcher(subject, inner, scope)
      : matcherFormula(matcher, subject, args ?? [], scope);
    formulas.push(isNegated !== Boolean(inner && name.includes("Not")) ? not(formula) : formula);
  }
  return formulas;
}

/** Reads a matcher that is a value of its own, as in Gomega and Hamcrest. */
function nestedMatcher(subject: Node, matcher: Node, scope: Scope): Formula {
  const link = isCall(matcher) ? chainOf(matcher).at(-1) : undefined;
  if (!link?.args) return matcherFormula("equals", subject, [matcher], scope);
  const [first, ...rest] = link.args;
  const inner = (): Formula[] => link.args?.map((arg) => nestedMatcher(subject, arg, scope)) ?? [];
  if (/^(SatisfyAny|Or|anyOf)$/.test(link.name)) return { any: inner() };
  if (/^(SatisfyAll|And|allOf|is)$/.test(link.name)) return { all: inner() };
  if (/^not$/i.test(link.name)) return not({ all: inner() });
  if (/^Be(Numerically|Temporally)$/.test(link.name) && first && isString(first)) {
    return matcherFormula(stringValue(first), subject, rest, scope);
  }
  return matcherFormula(link.name.replace(/Value$/, ""), subject, link.args, scope);
}

/** Puts a library's arguments in the order subject, expected, options. */
export type ArgumentOrder = (matcher: string, args: Node[]) => { matcher: string; args: Node[] };

/** Reads an assertion that is one call: `assertEquals(1, x)`, `t.ok(x)`, `require.NoError(t, err)`. */
export function calledAssertion(chain: Link[], scope: Scope, order?: ArgumentOrder): Formula | undefined {
  const call = chain.at(-1);
  if (!call?.args) return undefined;
  const owner = dotted(chain.slice(0, -1));
  // It only prints.
  if (owner === "console") return undefined;
  const mock = chain.at(-2)?.node;
  if (mock && /^assert_(not_|any_|has_)?(call|await)/.test(call.name))
    return matcherFormula(call.name, mock, call.args, scope);
  if (/^(t\.plan|expect\.assertions)$/.test(dotted(chain))) {
    return {
      claim: claim(
        constant("assertions"),
        "count",
        call.args.map((arg) => scope.value(arg)),
      ),
    };
  }
  if (/^verify$/.test(chain[0]?.name ?? "") && chain.length > 1)
    return helperAssertion(call, scope.value(call.node).resolved, scope);
  const inLibrary =
    LIBRARY.test(owner) &&
    !/^(before|after)$/.test(call.name) &&
    (isKnownMatcher(call.name) || /^error$/i.test(call.name) || /assert|require/i.test(owner));
  if (!inLibrary && !/^(debug_|prop_)?assert|^(raises|warns)$/.test(call.name)) {
    const isHelper = CHECKING_HELPER.test(call.name) && call.name !== "expect" && isStatement(call.node);
    return isHelper && chain.length <= 2 ? helperAssertion(call, call.name, scope) : undefined;
  }
  const name = call.name.replace(/^(debug|prop)_/, "");
  const { matcher, args } = order?.(name, call.args) ?? { matcher: name, args: call.args };
  const [subject, ...rest] = args;
  if (!subject) return helperAssertion(call, call.name, scope);
  if (/^assert[!_]?$/.test(matcher)) return conditionOf(subject, scope);
  return matcherFormula(matcher, subject, rest, scope);
}

function helperAssertion(call: Link, subject: string, scope: Scope): Formula {
  const expected = call.args?.map((arg) => scope.value(arg)) ?? [];
  return { claim: claim(opaque(call.name, subject), "other", expected, call.name) };
}
