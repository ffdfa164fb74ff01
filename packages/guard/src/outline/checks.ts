import { calledAssertion, fluentAssertion } from "../claims/assertions.ts";
import { type Claim, claim } from "../claims/claim.ts";
import { assertedClaims, conditionOf } from "../claims/conditions.ts";
import { ALWAYS, atom, claimsIn, type Formula, not } from "../claims/formula.ts";
import { constant, opaque } from "../claims/values.ts";
import { code } from "../syntax/code.ts";
import { chainOf, dotted, isStatement, type Link } from "../syntax/expressions.ts";
import {
  ancestor,
  descendants,
  field,
  isFunction,
  isMember,
  isThrow,
  type Node,
  parts,
} from "../syntax/node.ts";
import { unaliasedChain } from "./aliases.ts";
import { rowsOf } from "./bindings.ts";
import { behind, type Context, type Exit } from "./context.ts";
import { recordHandler, swallowedBy, unawaited } from "./control-flow.ts";
import { callHandler } from "./handlers.ts";
import { walk, walkChildren, walkFunction } from "./outline.ts";

const MAX_HELPER_DEPTH = 3;
const PROCESS_EXIT =
  /^(process\.(exit|reallyExit)|sys\.exit|os\.(_exit|Exit)|System\.exit|(std\.)?process\.exit|exit|quit)$/;
const RUNS_LATER = /^(setTimeout|setImmediate|setInterval|nextTick|queueMicrotask|then|on|once|spawn)$/;
const NOT_AN_INPUT =
  /^(require|import|console\.\w+|print(ln)?|e?println|(t|b|log|fmt)\.(Log|Print|log|comment)\w*|System\.(out|err)\.\w+|By|(\w+\.)*(\w*[sS]leep\w*|delay)|(.*\.)?(expect|unwrap))$/;

function addChecks(claims: Claim[], node: Node, context: Context): void {
  for (const each of claims) context.unit.checks.push({ claim: each, node, obstacles: context.obstacles });
}

/** `if (bad) fail()` asserts that `bad` does not hold. */
export function addFailure(node: Node, context: Context): Exit[] {
  const position = context.obstacles.findLastIndex((obstacle) => obstacle.kind === "condition");
  const trigger = context.obstacles[position];
  const isPlainCondition = trigger?.node.field === "condition";
  const claims = isPlainCondition
    ? assertedClaims(not(trigger.countsIf))
    : [claim(constant(""), "unreached")];
  const obstacles = isPlainCondition ? context.obstacles.toSpliced(position, 1) : context.obstacles;
  const shown = isPlainCondition ? trigger.node.parent : undefined;
  for (const each of claims)
    context.unit.checks.push({ claim: each, node: shown ?? node, obstacles, failure: node });
  return [];
}

/** Assertions that are not calls; undefined for any other node. */
export function walkStatementCheck(node: Node, context: Context): Exit[] | undefined {
  const [first] = parts(node);
  if (isThrow(node)) return walkThrow(node, context);
  if (node.type === "assert_statement" && first) {
    // `assert (x, "message")` tests a tuple, which is always true.
    const formula = first.type === "tuple" ? ALWAYS : conditionOf(first, context.scope);
    addChecks(assertedClaims(formula), node, context);
    return walkChildren(node, { ...context, insideCheck: true });
  }
  if (node.type === "try_expression" && first) addImplicitCheck(first, node, context);
  if (node.type === "token_tree") addMacroChecks(node, context);
  const isPropertyAssertion = node.parent?.type === "expression_statement" && isMember(node);
  const formula = isPropertyAssertion ? fluentAssertion(unaliasedChain(node), context.scope) : undefined;
  return formula && walkAssertion(formula, node, chainOf(node), context);
}

function walkThrow(node: Node, context: Context): Exit[] {
  if (/Skip|Aborted|AssumptionViolated/.test(node.text.slice(0, 60)))
    return [{ leaves: "test", kind: "skip", when: ALWAYS, node }];
  if (/^raise SystemExit(\(0?\))?$/.test(node.text))
    return [{ leaves: "test", kind: "exit", when: ALWAYS, node }];
  // Stubs throw too, so in an inner function only an assertion error counts.
  const inTestItself = context.unit.kind === "test" && ancestor(node, isFunction) === context.unit.body;
  const rethrows = !node.text.includes("(");
  const isFailure =
    /Assertion/.test(node.text.slice(0, 60)) ||
    (inTestItself && !rethrows && context.obstacles.at(-1)?.node.field === "condition");
  return isFailure ? addFailure(node, context) : walkChildren(node, context);
}

function addImplicitCheck(subject: Node, node: Node, context: Context): void {
  const succeeds = claim(context.scope.value(subject), "succeeds");
  context.unit.checks.push({ claim: succeeds, node, obstacles: context.obstacles, implicit: true });
}

/** Inside another Rust macro an assertion is only tokens, and is known by its text. */
function addMacroChecks(tokens: Node, context: Context): void {
  const name =
    tokens.parent?.type === "token_tree" ? (tokens.parent.children[tokens.index - 1]?.text ?? "") : "";
  if (name.startsWith("assert")) addChecks([claim(opaque(code(tokens)), "other", [], name)], tokens, context);
}

export function walkCall(call: Node, context: Context): Exit[] {
  const { language, scope } = context;
  const chain = unaliasedChain(call);
  const name = dotted(chain);
  const args = chain.at(-1)?.args ?? [];
  const helper = context.helpers.calledBy(chain);
  if (helper && canRead(helper, context)) {
    const dropsErrors =
      /\b(catch|except)\b/.test(helper.text) && !/throw|raise|reject|fail|assert|expect/i.test(helper.text);
    const forCallbacks = behind(context, dropsErrors ? [swallowedBy(call)] : []);
    const passed = args.flatMap((arg) => walkArgument(arg, isFunction(arg) ? forCallbacks : context));
    return [...passed, ...walkHelperInPlace(helper, context, args)];
  }
  const skipsIf = !context.isScript && language.skipsIf(chain, scope);
  if (skipsIf) return [{ leaves: "test", kind: "skip", when: skipsIf, node: call }];
  if (PROCESS_EXIT.test(name) && (args[0]?.text ?? "0") === "0")
    return [{ leaves: "test", kind: "exit", when: ALWAYS, node: call }];
  if (language.failure.test(name) || /^(done|reject)\(\s*new \w*Error/.test(call.text))
    return addFailure(call, context);
  if (/\.(catch|then|finally)$/.test(name)) return walkPlainCall(call, chain, context);
  const formula = fluentAssertion(chain, scope) ?? calledAssertion(chain, scope, language.argumentOrder);
  return formula ? walkAssertion(formula, call, chain, context) : walkPlainCall(call, chain, context);
}

function canRead(helper: Node, { callers, budget, unit }: Context): boolean {
  const isRecursive = callers.includes(helper) || unit.node === helper;
  return !isRecursive && callers.length < MAX_HELPER_DEPTH && helper.text.length <= budget.left;
}

function walkHelperInPlace(helper: Node, context: Context, args?: Node[]): Exit[] {
  context.budget.left -= helper.text.length;
  if (context.unit.kind === "test") context.called.add(helper);
  return walkFunction(helper, { ...context, callers: [...context.callers, helper] }, args);
}

function walkArgument(arg: Node, context: Context): Exit[] {
  const helper = arg.type === "identifier" ? context.helpers.passedAs(arg) : undefined;
  return helper && canRead(helper, context) ? walkHelperInPlace(helper, context) : walk(arg, context);
}

function walkAssertion(formula: Formula, node: Node, chain: Link[], context: Context): Exit[] {
  const isFloating =
    node.parent?.type === "expression_statement" &&
    chain.some((link) => /^(rejects|resolves|eventually|throwsAsync)$/.test(link.name));
  addChecks(assertedClaims(formula), node, behind(context, isFloating ? [unawaited(node)] : []));
  const catches = claimsIn(formula).some((each) => each.relation === "throws" && !each.negated);
  const inner = { ...behind(context, catches ? [swallowedBy(node)] : []), insideCheck: true };
  return chain.flatMap((link) => link.args ?? []).flatMap((arg) => walkArgument(arg, inner));
}

function walkPlainCall(call: Node, chain: Link[], outer: Context): Exit[] {
  const { name = "", args = [] } = chain.at(-1) ?? {};
  const owner = chain.at(-2)?.node ?? (name === "" ? field(call, "function") : undefined);
  const handler = callHandler(call);
  if (handler) recordHandler(handler, outer);
  if (owner && call.path.endsWith(".rs") && /^(unwrap|expect)$/.test(name))
    addImplicitCheck(owner, call, outer);
  if (
    isStatement(call) &&
    !outer.insideCheck &&
    outer.callers.length === 0 &&
    !NOT_AN_INPUT.test(dotted(chain))
  )
    outer.unit.steps.push(call);
  const context = handler ? behind(outer, [swallowedBy(call)]) : outer;
  const exits = owner ? walk(owner, context) : [];
  if (/^(retries|retryTimes)$/.test(name))
    exits.push({ leaves: "test", kind: "retry", when: not(atom("retried")), node: call });
  const inner = argumentContext(call, chain, name === "catch" ? outer : context);
  return [...exits, ...args.flatMap((arg) => walkArgument(arg, inner))];
}

function argumentContext(call: Node, chain: Link[], context: Context): Context {
  const name = chain.at(-1)?.name ?? "";
  const owner = chain.at(-2)?.node;
  if (NOT_AN_INPUT.test(dotted(chain))) return { ...context, insideCheck: true };
  if (name === "catch")
    return behind(context, [{ kind: "condition", countsIf: atom("an error is caught"), node: call }]);
  if (owner && /^(forEach|map)$/.test(name)) {
    if (code(owner) === "[ ]")
      return behind(context, [{ kind: "condition", countsIf: { any: [] }, node: owner }]);
    const rows = rowsOf(owner, context.scope) ?? [];
    if (context.unit.kind === "test") for (const row of rows) context.unit.cases.push(row);
    return { ...context, cases: [...context.cases, ...rows] };
  }
  return isLeftBehind(call, name, context) ? behind(context, [unawaited(call)]) : context;
}

/** Whether the test can end before this call's callback has run. */
function isLeftBehind(call: Node, name: string, { unit }: Context): boolean {
  if (!RUNS_LATER.test(name) || !/^(expression_statement|unary_expression)$/.test(call.parent?.type ?? ""))
    return false;
  if (!unit.body || ancestor(call, isFunction) !== unit.body) return false;
  const signalsItsEnd = /\b(done|t\.(plan|end)|assertions|hasAssertions)\b/.test(unit.body.text);
  const waitsLater = descendants(unit.body).some(
    (node) => /^(await|return)_/.test(node.type) && node.start > call.start + call.text.length,
  );
  return !signalsItsEnd && !waitsLater;
}
