import { assignmentOf } from "../syntax/expressions.ts";
import {
  ancestor,
  descendants,
  field,
  isFunction,
  isList,
  isMember,
  type Node,
  parts,
} from "../syntax/node.ts";

/** What holds a function as a value without calling it. */
const CONTAINER =
  /^(object|pair|dictionary|class|class_body|object_creation_expression|expression_list|unary_expression|composite_literal|literal_element|keyed_element|as_expression)$/;

/** Whether a function without a name of its own is only stored: in nothing, or in a variable that nobody reads. */
export function isNeverCalled(definition: Node): boolean {
  let value = definition;
  while (value.parent && (CONTAINER.test(value.parent.type) || isList(value.parent))) value = value.parent;
  const holder = value.parent;
  if (holder?.type === "expression_statement") return !isResultOfBlock(holder, value);
  const [target, ...others] = (holder && assignmentOf(holder)?.targets) ?? [];
  const scope = holder && ancestor(holder, isFunction);
  if (!target || others.length > 0 || !scope) return false;
  if (target.text === "_") return true;
  if (target.type !== "identifier" || !assignmentOf(holder)?.declares) return false;
  const uses = descendants(scope).filter(
    (node) => node !== target && node.children.length === 0 && node.text === target.text,
  );
  return !uses.some((use) => mayReach(use, definition));
}

function isResultOfBlock(statement: Node, value: Node): boolean {
  return value.path.endsWith(".rs") && !statement.text.endsWith(";");
}

/** `checks.first()` does not reach the method `second`, unless the object calls that itself. */
function mayReach(use: Node, definition: Node): boolean {
  const method = field(definition, "name") ?? field(definition.parent, "key");
  const literal = ancestor(definition, (node) => node.type === "object");
  if (!method || !literal || !use.parent || !isMember(use.parent)) return true;
  return parts(use.parent).at(-1)?.text === method.text || literal.text.includes(`this.${method.text}`);
}
