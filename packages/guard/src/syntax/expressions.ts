import { field, isBinary, isCall, isFunction, isMember, isUnary, type Node, parts } from "./node.ts";

/** One step of `a.b(c).d`. */
export interface Link {
  name: string;
  /** Undefined where the step is not called. */
  args: Node[] | undefined;
  /** The expression up to and including this step. */
  node: Node;
}

export interface Operation {
  left: Node;
  operator: string;
  right: Node;
}

export interface Assignment {
  targets: Node[];
  values: Node[];
  declares: boolean;
}

const TRANSPARENT = new Set(["await_expression", "await", "non_null_expression", "reference_expression"]);
const DECLARATION =
  /^(variable_declarator|short_var_declaration|(var|const)_spec|let_declaration|const_item|resource|assignment)$/;
const MUTATION = /^assignment_(expression|statement)$/;

/** Looks through `await` and other wrappers that leave a value as it is. */
export function unwrap(node: Node): Node {
  const inner = TRANSPARENT.has(node.type) ? parts(node).at(-1) : undefined;
  return inner ? unwrap(inner) : node;
}

/** Whether an expression stands alone, awaited or not. */
export function isStatement(node: Node): boolean {
  const parent = node.parent?.type.startsWith("await") ? node.parent.parent : node.parent;
  return parent?.type === "expression_statement";
}

export function chainOf(wrapped: Node): Link[] {
  const node = unwrap(wrapped);
  if (isCall(node) && node.type !== "method_invocation") return callChain(node);
  if (node.type === "generic_function" && node.children[0]) return chainOf(node.children[0]);
  if (!isMember(node) && !isCall(node)) {
    return [{ name: node.children.length === 0 ? node.text : "", args: undefined, node }];
  }
  const owner = field(node, "object", "operand", "value", "path");
  const name = field(node, "property", "attribute", "field", "name")?.text ?? "";
  const args = isCall(node) ? parts(field(node, "arguments")) : undefined;
  return [...(owner ? chainOf(owner) : []), { name, args, node }];
}

function callChain(call: Node): Link[] {
  const callee = field(call, "function", "macro");
  const list = field(call, "arguments") ?? call.children.at(-1);
  const args = list && /^(arguments|argument_list)$/.test(list.type) ? parts(list) : list ? [list] : [];
  const chain = callee ? chainOf(callee) : [];
  const last = chain.at(-1);
  if (!last || last.args) return [...chain, { name: "", args, node: call }];
  return chain.with(-1, { name: last.name, args, node: call });
}

/** The names of a chain, such as `pytest.mark.skip`. */
export function dotted(chain: Link[]): string {
  return chain
    .map((link) => link.name)
    .filter(Boolean)
    .join(".");
}

/** The operations of a binary expression; Python's `a < b < c` has two. */
export function operationsOf(node: Node): Operation[] {
  if (!isBinary(node)) return [];
  const operands = parts(node);
  return operands.slice(1).flatMap((right, position) => {
    const left = operands[position];
    if (!left) return [];
    const between = node.children.slice(left.index + 1, right.index);
    return [{ left, operator: between.map((token) => token.type).join(" "), right }];
  });
}

export function prefixed(node: Node, ...operators: string[]): Node | undefined {
  return isUnary(node) && operators.includes(node.children[0]?.text ?? "") ? node.children[1] : undefined;
}

export function assignmentOf(node: Node): Assignment | undefined {
  const declares = DECLARATION.test(node.type);
  if (!declares && !MUTATION.test(node.type)) return undefined;
  const target = field(node, "name", "left", "pattern");
  const value = field(node, "value", "right");
  if (!target) return undefined;
  const spread = (side: Node): Node[] =>
    /^(expression|pattern)_list$/.test(side.type) ? parts(side) : [side];
  const isCompound = (field(node, "operator")?.text ?? "=") !== "=";
  return { targets: spread(target), values: value && !isCompound ? spread(value) : [], declares };
}

/** The name of a function, or of the variable that it is declared as. */
export function functionName(node: Node): string | undefined {
  if (!isFunction(node)) return undefined;
  const holder = node.parent?.type === "expression_list" ? node.parent.parent : node.parent;
  const assignment = holder && assignmentOf(holder);
  const target = assignment?.declares ? assignment.targets[0] : undefined;
  if (target?.type === "identifier") return target.text;
  const isArgument = node.type === "function_expression";
  const isLiteralMethod =
    node.parent?.type === "object" || holder?.parent?.type === "object_creation_expression";
  return isArgument || isLiteralMethod ? undefined : field(node, "name")?.text;
}

export function parameterNames(definition: Node): string[] {
  const list = field(definition, "parameters", "parameter");
  if (!list) return [];
  const names = (list.type === "identifier" ? [list] : parts(list)).flatMap((parameter) => {
    const named = parameter.children.filter((child) => child.field === "name" || child.field === "pattern");
    return named.length > 0 ? named : [parts(parameter)[0] ?? parameter];
  });
  return names.map((name) => name.text).filter((name) => !/^(self|cls)$/.test(name));
}

/** The value of a keyword argument, an annotation's element or an option in an object literal. */
export function option(args: Node[], name: RegExp): Node | undefined {
  const entries = args.flatMap((arg) => (arg.type === "object" ? parts(arg) : [arg]));
  const entry = entries.find(
    (node) =>
      /^(keyword_argument|pair|element_value_pair)$/.test(node.type) &&
      name.test(field(node, "name", "key")?.text.replace(/["']/g, "") ?? ""),
  );
  return field(entry, "value");
}

export interface Branch {
  condition: Node;
  consequence: Node | undefined;
  alternatives: Node[];
}

export function branchOf(node: Node): Branch | undefined {
  if (node.type === "conditional_expression") {
    const [consequence, condition, ...alternatives] = parts(node);
    return condition && { condition, consequence, alternatives };
  }
  const condition = field(node, "condition");
  const alternatives = node.children.filter((child) => child.field === "alternative");
  return condition && { condition, consequence: field(node, "consequence"), alternatives };
}
