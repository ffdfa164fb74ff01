import { claim } from "../claims/claim.ts";
import { atom, NEVER } from "../claims/formula.ts";
import { opaque, Scope } from "../claims/values.ts";
import type { Declaration, Language, Obstacle } from "../languages/language.ts";
import { chainOf, dotted, functionName } from "../syntax/expressions.ts";
import {
  field,
  isBlock,
  isCall,
  isFunction,
  isImport,
  isList,
  isNumber,
  isString,
  type Node,
  parts,
  statements,
  type Tree,
} from "../syntax/node.ts";
import { bind, bindParameters, rowsOf } from "./bindings.ts";
import { walkCall, walkStatementCheck } from "./checks.ts";
import { behind, type Context, type Exit, obstacleOf } from "./context.ts";
import { walkControlFlow } from "./control-flow.ts";
import type { Helpers } from "./helpers.ts";
import { walkScriptFailure } from "./script-failures.ts";
import type { Outline, Unit } from "./types.ts";
import { isNeverCalled } from "./uncalled.ts";

const HELPER_TEXT_PER_UNIT = 20_000;

export interface TestFile {
  tree: Tree;
  language: Language;
  /** The whole file, or the tests inside a source file. */
  roots: Node[];
  isScript: boolean;
}

/** Finds a file's tests, their assertions, and all that stands in the way of each. */
export function outlineOf({ tree, language, roots, isScript }: TestFile, helpers: Helpers): Outline {
  const scope = new Scope();
  const unit = newUnit("file", "", [], tree.root, undefined);
  const outline: Outline = { units: [unit], focused: [] };
  const context: Context = {
    language,
    isScript,
    helpers,
    outline,
    unit,
    scope,
    suites: [],
    cases: [],
    callers: [],
    insideCheck: false,
    obstacles: language.fileObstacles?.(tree, scope) ?? [],
    called: new Set(),
    budget: { left: HELPER_TEXT_PER_UNIT },
  };
  unit.obstacles = roots.flatMap((root) => walk(root, context)).map(obstacleOf);
  for (const each of outline.units) if (context.called.has(each.node)) each.coveredElsewhere = true;
  return outline;
}

function newUnit(
  kind: Unit["kind"],
  title: string,
  suites: string[],
  node: Node,
  body: Node | undefined,
): Unit {
  const lists = { checks: [], obstacles: [], handlers: [], inputs: [], cases: [], steps: [] };
  return { kind, title, suites, node, body, coveredElsewhere: false, ...lists };
}

/** Reads a node into the context's unit, and returns the ways in which it can be left early. */
export function walk(node: Node, context: Context): Exit[] {
  if (
    !node.named ||
    isImport(node) ||
    /^(attribute_item|decorator|modifiers|type_annotation)$/.test(node.type)
  )
    return [];
  if (node.children.length === 0) return walkLeaf(node, context);
  const declaration = context.language.declaration(node, context.scope);
  if (declaration) return context.callers.length > 0 ? [] : walkDeclaration(node, declaration, context);
  if (isBlock(node) || node.type === "class_body") return walkBlock(node, context);
  const name = functionName(node);
  if (name) return context.callers.length > 0 ? [] : walkHelper(node, name, context);
  if (isFunction(node)) {
    const obstacles: Obstacle[] = isNeverCalled(node) ? [{ kind: "condition", countsIf: NEVER, node }] : [];
    return walkFunction(node, behind(context, obstacles));
  }
  const failure = context.isScript ? walkScriptFailure(node, context) : undefined;
  if (failure) return failure;
  const exits = isCall(node)
    ? walkCall(node, context)
    : (walkStatementCheck(node, context) ?? walkControlFlow(node, context) ?? walkChildren(node, context));
  bind(node, context.scope);
  return exits;
}

export function walkChildren(node: Node, context: Context): Exit[] {
  return node.children.flatMap((child) => walk(child, context));
}

function walkLeaf(node: Node, context: Context): Exit[] {
  const isDocstring = node.parent?.type === "expression_statement";
  const isWrittenValue = isString(node) || isNumber(node) || /^(true|false|boolean_literal)$/.test(node.type);
  const isListedConstant =
    node.parent !== undefined && isList(node.parent) && /^[A-Z][A-Z\d_]+$/.test(node.text);
  const isInput = (isWrittenValue && !isDocstring) || isListedConstant;
  if (isInput && !context.insideCheck && context.callers.length === 0) context.unit.inputs.push(node);
  return walkControlFlow(node, context) ?? [];
}

/** Whether a statement runs before the tests beside it, wherever it is written. */
function isHook(node: Node, { language, scope, unit }: Context): boolean {
  if (unit.kind === "test") return false;
  const call = node.type === "expression_statement" ? node.children[0] : undefined;
  if (call)
    return (
      isCall(call) &&
      /^(test\.|t\.)?(before(Each|All)?|(Just)?Before(Each|All|Suite))$/.test(dotted(chainOf(call)))
    );
  return language.declaration(node, scope)?.kind === "hook";
}

function walkBlock(block: Node, outer: Context): Exit[] {
  const { hooks = [], others = [] } = Object.groupBy(parts(block), (node) =>
    isHook(node, outer) ? "hooks" : "others",
  );
  const exits: Exit[] = [];
  let context = outer;
  for (const statement of [...hooks, ...others]) {
    const found = walk(statement, behind(context, context.language.statementObstacles?.(statement) ?? []));
    const failure = context.unit.checks.at(-1)?.failure;
    const hasFailed = failure === statement || failure?.parent === statement;
    // Leaving a test that has just failed hides nothing.
    if (hasFailed && context.obstacles.length > 0 && block.parent) break;
    exits.push(...found);
    context = behind(context, found.map(obstacleOf));
  }
  return exits;
}

/** Reads a function's body in place; only a skip or an exit of the process gets out of it. */
export function walkFunction(definition: Node, context: Context, args?: Node[]): Exit[] {
  return walkBody(definition, context, args).filter((exit) => exit.leaves === "test");
}

function walkBody(definition: Node, context: Context, args?: Node[]): Exit[] {
  const scope = new Scope(context.scope);
  bindParameters(
    definition,
    scope,
    args?.map((arg) => context.scope.value(arg)),
  );
  const body = isFunction(definition) ? field(definition, "body") : definition;
  return body ? walk(body, { ...context, scope }) : [];
}

function enter(unit: Unit, context: Context): Context {
  context.outline.units.push(unit);
  return { ...context, unit, obstacles: [], insideCheck: false, budget: { left: HELPER_TEXT_PER_UNIT } };
}

function walkHelper(definition: Node, name: string, context: Context): Exit[] {
  const unit = newUnit("helper", name, context.suites, definition, definition);
  const isLocal = context.unit.kind === "test";
  // Tests that a helper declares exist only if something calls it.
  const isUnused =
    /^(function_declaration|arrow_function)$/.test(definition.type) && !isMentionedTwice(name, definition);
  const inherited = [...context.unit.obstacles, ...context.obstacles];
  unit.obstacles = isUnused ? [{ kind: "skip", countsIf: NEVER, node: definition }] : inherited;
  unit.coveredElsewhere = isLocal;
  const skips = walkFunction(definition, enter(unit, context));
  unit.obstacles = skips.map(obstacleOf);
  return [];
}

function isMentionedTwice(name: string, definition: Node): boolean {
  let top = definition;
  while (top.parent?.parent) top = top.parent;
  if (top.type === "export_statement" || !/\b(it|test|describe)\(/.test(definition.text)) return true;
  return (top.parent?.text.split(name).length ?? 0) > 2;
}

function walkDeclaration(node: Node, declaration: Declaration, outer: Context): Exit[] {
  const { kind, name, body, obstacles, tables = [], settings = [] } = declaration;
  if (declaration.focused) outer.outline.focused.push(node);
  if (kind === "hook") return body ? walkFunction(body, outer) : [];
  const cases = [...outer.cases, ...tables.flatMap((table) => rowsOf(table, outer.scope) ?? [])];
  const emptyTables = tables.filter((table) => isWrittenEmpty(table));
  const own = [
    ...obstacles,
    ...emptyTables.map((table) => ({ kind: "skip" as const, countsIf: NEVER, node: table })),
  ];
  const suites = [...outer.suites, name];
  if (kind === "suite") {
    for (const value of [...tables, ...settings]) walk(value, outer);
    if (body) walkBody(body, { ...behind(outer, own), suites, cases });
    return [];
  }
  const unit = newUnit("test", name, outer.suites, node, body);
  unit.obstacles = [...outer.unit.obstacles, ...outer.obstacles, ...own];
  unit.cases = [...cases];
  if (outer.unit.kind === "test") outer.unit.coveredElsewhere = true;
  const context = { ...enter(unit, outer), suites, cases: [] };
  for (const value of [...tables, ...settings]) if (value.type !== "argument_list") walk(value, context);
  if (body) walkTestBody(body, declaration, context);
  return [];
}

function isWrittenEmpty(table: Node): boolean {
  return /^(\[\s*\]|\(\s*\))$/.test(table.text);
}

function walkTestBody(body: Node, { throws }: Declaration, context: Context): void {
  const { unit, scope } = context;
  const expectedFailure = throws
    ? [{ kind: "swallow" as const, countsIf: atom("no failure is expected"), node: throws[0] ?? body }]
    : [];
  const exits = walkBody(body, behind(context, expectedFailure));
  const last = statements(field(body, "body")).at(-1);
  // In a test with assertions, each of them knows the returns that come before it.
  const cutsShort = (exit: Exit): boolean =>
    unit.checks.length === 0 && !unit.coveredElsewhere && exit.node.start < (last?.start ?? 0);
  unit.obstacles.push(...exits.filter((exit) => exit.leaves === "test" || cutsShort(exit)).map(obstacleOf));
  if (!throws) return;
  unit.handlers.push({ node: body, caught: [], recovers: false });
  const expected = throws.map((value) => scope.value(value));
  unit.checks.push({
    claim: claim(opaque("the test"), "throws", expected),
    node: throws[0] ?? body,
    obstacles: [],
  });
}
