import { conditionOf } from "../claims/conditions.ts";
import { opaque, type Scope, type Value } from "../claims/values.ts";
import { code } from "../syntax/code.ts";
import { assignmentOf, operationsOf, parameterNames } from "../syntax/expressions.ts";
import { descendants, field, isFunction, isList, isMember, type Node, parts } from "../syntax/node.ts";

const UPDATE =
  /^(update_expression|augmented_assignment(_expression)?|inc_statement|dec_statement|compound_assignment_expr)$/;

/** Records what a statement puts into variables. */
export function bind(node: Node, scope: Scope): void {
  const updated = UPDATE.test(node.type) ? parts(node)[0] : undefined;
  if (updated) scope.assign(updated.text, opaque(code(updated)));
  const assignment = assignmentOf(node);
  if (!assignment) return;
  const { targets, values, declares } = assignment;
  if (values.some((value) => isFunction(value) || /^(await )?(require|import)\(/.test(value.text))) return;
  const held = values.map((value) => heldValue(value, scope));
  const store = (name: string, value: Value): void =>
    declares ? scope.declare(name, value) : scope.assign(name, value);
  for (const [index, target] of targets.entries()) {
    const value =
      held.length === targets.length ? held[index] : held[0] && partOf(held[0], `#${"i".repeat(index)}`);
    if (target.children.length === 0 || isMember(target)) store(target.text, value ?? opaque(target.text));
    else if (value && target.type.endsWith("pattern")) {
      for (const [position, name] of namesIn(target).entries()) {
        store(
          name,
          partOf(value, target.type === "object_pattern" ? `. ${name}` : `#${"i".repeat(position)}`),
        );
      }
    }
  }
}

function heldValue(node: Node, scope: Scope): Value {
  const isCondition = operationsOf(node).some(({ operator }) => /^([=!]==?|[<>]=?|is|in)$/.test(operator));
  return { ...scope.value(node), ...(isCondition && { condition: conditionOf(node, scope) }) };
}

function partOf(whole: Value, part: string): Value {
  return opaque(whole.plain, `${whole.resolved} ${part}`);
}

function namesIn(pattern: Node): string[] {
  return descendants(pattern).flatMap((node) =>
    /^(identifier|shorthand_property_identifier_pattern)$/.test(node.type) ? [node.text] : [],
  );
}

/** Parameters are known by position, so that renaming one changes nothing; pytest's are known by name. */
export function bindParameters(definition: Node, scope: Scope, args: Value[] = []): void {
  for (const [index, name] of parameterNames(definition).entries()) {
    const byName = definition.type === "function_definition" || /^(t|assert|expect)$/.test(name);
    scope.declare(name, args[index] ?? opaque(name, byName ? name : `$${"i".repeat(index)}`));
  }
}

/** What a loop runs over. */
export function iterableOf(loop: Node): Node | undefined {
  const range = loop.children.find((child) => child.type === "range_clause");
  return field(range ?? loop, "right", "value");
}

/** The rows of a list that is written out, here or behind a variable; undefined for any other value. */
export function rowsOf(table: Node, scope: Scope): Node[] | undefined {
  if (table.type === "argument_list") return parts(table).filter((arg) => /^Entry\(/.test(arg.text));
  const origin = scope.value(table).origin ?? table;
  const value = origin.type === "as_expression" ? origin.children[0] : origin;
  const list = value?.type === "composite_literal" ? field(value, "body") : value;
  return list && isList(list) ? parts(list) : undefined;
}
