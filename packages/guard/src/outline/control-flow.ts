import { isVacuous } from "../claims/claim.ts";
import { conditionOf } from "../claims/conditions.ts";
import { ALWAYS, atom, type Formula, NEVER, not } from "../claims/formula.ts";
import type { Obstacle } from "../languages/language.ts";
import { code } from "../syntax/code.ts";
import { branchOf, operationsOf } from "../syntax/expressions.ts";
import { field, isBranch, isCase, isCatch, isLoop, isReturn, type Node, parts } from "../syntax/node.ts";
import { iterableOf, rowsOf } from "./bindings.ts";
import { behind, type Context, type Exit } from "./context.ts";
import { callHandler, catchHandler } from "./handlers.ts";
import { walk, walkChildren } from "./outline.ts";
import type { Handler } from "./types.ts";

const RETURNS_FAILURE =
  /^return\s+(Err\(|err\b|fmt\.Errorf|errors\.New|(Promise\.)?reject\(|(done|cb|callback)\(\s*[^\s)]|(t\.)?fail\()/;
const EMPTY_ITERABLE = /^(\[ \]|\( \)|"" |range \( 0 \)|0 \.\. 0)$|\. slice \( 0 0 \)$|\[ : 0 \]$/;

/** Reads branches, loops, `try` and jumps; undefined for any other node. */
export function walkControlFlow(node: Node, context: Context): Exit[] | undefined {
  if (isBranch(node)) return walkBranch(node, [], context);
  if (isLoop(node) || node.type === "for_in_clause") return walkLoop(node, context);
  if (isCase(node))
    return walkWhen(caseCondition(node), node, context, (inner) => walkChildren(node, inner)).filter(
      (exit) => !exit.node.type.startsWith("break"),
    );
  if (/^try_(with_resources_)?statement$/.test(node.type)) return walkTry(node, context);
  if (node.type === "with_statement") return walkWith(node, context);
  if (node.type === "go_statement") return walkChildren(node, behind(context, [unawaited(node)]));
  if (/^(break|continue)_/.test(node.type)) return [{ leaves: "loop", kind: "exit", when: ALWAYS, node }];
  if (isReturn(node)) {
    const exits = walkChildren(node, context);
    return RETURNS_FAILURE.test(node.text)
      ? exits
      : [...exits, { leaves: "function", kind: "exit", when: ALWAYS, node }];
  }
  const [operation] = operationsOf(node);
  if (!operation || !/^(&&|\|\||and|or)$/.test(operation.operator)) return undefined;
  const left = conditionOf(operation.left, context.scope);
  const reachesRight = /&&|and/.test(operation.operator) ? left : not(left);
  return [
    ...walk(operation.left, context),
    ...walkWhen(reachesRight, node, context, (inner) => walk(operation.right, inner)),
  ];
}

export function unawaited(node: Node): Obstacle {
  return { kind: "deferred", countsIf: atom("awaited"), node };
}

export function swallowedBy(node: Node): Obstacle {
  return { kind: "swallow", countsIf: atom("not caught"), node };
}

export function recordHandler(handler: Handler, context: Context): void {
  if (context.callers.length === 0) context.unit.handlers.push(handler);
}

function walkWhen(
  condition: Formula,
  node: Node,
  context: Context,
  read: (inner: Context) => Exit[],
): Exit[] {
  return walkBehind({ kind: "condition", countsIf: condition, node }, context, read);
}

function walkBehind(obstacle: Obstacle, context: Context, read: (inner: Context) => Exit[]): Exit[] {
  return read(behind(context, [obstacle])).map((exit) => ({
    ...exit,
    when: { all: [obstacle.countsIf, exit.when] },
  }));
}

/** `later` holds Python's remaining `elif` and `else` clauses, which are siblings. */
function walkBranch(node: Node, later: Node[], context: Context): Exit[] {
  const branch = branchOf(node);
  if (!branch) return walkChildren(node, context);
  const initializer = field(node, "initializer");
  const exits = initializer ? walk(initializer, context) : [];
  const failsOutright = /^\{\s*\w+\.(Fatal|Error|Fail)/.test(branch.consequence?.text ?? "");
  exits.push(...walk(branch.condition, { ...context, insideCheck: context.insideCheck || failsOutright }));
  const condition = conditionOf(branch.condition, context.scope);
  const taken: Obstacle = { kind: "condition", countsIf: condition, node: branch.condition };
  const otherwise: Obstacle = { ...taken, countsIf: not(condition) };
  const [alternative, ...rest] = [...branch.alternatives, ...later];
  const side = (obstacle: Obstacle, read: (inner: Context) => Exit[]): boolean => {
    const known = context.unit.checks.length;
    exits.push(...walkBehind(obstacle, context, read));
    return context.unit.checks.slice(known).some((check) => !check.implicit && !isVacuous(check.claim));
  };
  otherwise.otherSideChecks = side(taken, (inner) =>
    branch.consequence ? walk(branch.consequence, inner) : [],
  );
  if (alternative?.type === "elif_clause")
    taken.otherSideChecks = side(otherwise, (inner) => walkBranch(alternative, rest, inner));
  else if (alternative) taken.otherSideChecks = side(otherwise, (inner) => walk(alternative, inner));
  return exits;
}

function caseLabel(arm: Node): string {
  const colon = arm.children.findIndex((child) => /^(:|=>|->)$/.test(child.type));
  return arm.children.slice(0, Math.max(colon, 1)).map(code).join(" ");
}

/** A catch-all arm is reached only where no other one matches, so a new arm narrows it. */
function caseCondition(arm: Node): Formula {
  const label = caseLabel(arm);
  if (!/^(default|(case )?_|\w+|Err \( \w+ \))$/.test(label)) return atom(label);
  const earlier = parts(arm.parent).filter(
    (other) => other !== arm && isCase(other) && (label === "default" || other.index < arm.index),
  );
  return { all: earlier.slice(-20).map((other) => not(atom(caseLabel(other)))) };
}

function walkLoop(loop: Node, context: Context): Exit[] {
  const iterable = iterableOf(loop);
  const rows = (iterable && rowsOf(iterable, context.scope)) ?? [];
  if (context.unit.kind === "test") for (const row of rows) context.unit.cases.push(row);
  const condition = field(loop, "condition");
  const isEmpty = iterable
    ? EMPTY_ITERABLE.test(code(iterable))
    : /^(false|False|0|\w+ < 0)$/.test(condition ? code(condition) : "");
  const entered = behind(
    context,
    isEmpty && loop.type !== "do_statement"
      ? [{ kind: "condition", countsIf: NEVER, node: iterable ?? loop }]
      : [],
  );
  return walkChildren(loop, { ...entered, cases: [...context.cases, ...rows] }).filter(
    (exit) => exit.leaves !== "loop",
  );
}

function walkTry(node: Node, context: Context): Exit[] {
  const handlers = node.children.filter(isCatch).flatMap((clause) => catchHandler(clause) ?? []);
  const finalReturn = node.children.find(
    (child) => child.type === "finally_clause" && /^finally\W*return\b/.test(child.text),
  );
  if (finalReturn) handlers.push({ node: finalReturn, caught: [], recovers: false });
  for (const handler of handlers) recordHandler(handler, context);
  const guarded = behind(
    context,
    handlers.slice(0, 1).map((handler) => swallowedBy(handler.node)),
  );
  return node.children.flatMap((child) => {
    if (isCatch(child))
      return walkWhen(atom("an error is caught"), child, context, (inner) => walkChildren(child, inner));
    return walk(child, child.field === "body" ? guarded : context);
  });
}

/** The block under `with raises(…)` or `with suppress(…)` may fail without failing the test. */
function walkWith(node: Node, context: Context): Exit[] {
  const items = parts(node.children.find((child) => child.type === "with_clause")).flatMap(parts);
  const catcher = items.find(
    (item) => /^[\w.]*[rR]aises\w*\(/.test(item.text) || (item.type === "call" && callHandler(item)),
  );
  return node.children.flatMap((child) =>
    walk(child, catcher && child.field === "body" ? behind(context, [swallowedBy(catcher)]) : context),
  );
}
