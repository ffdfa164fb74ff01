import { isBinary, isBranch, isMember, isNumber, isString, isUnary, type Node } from "./node.ts";

/** Gives the text that stands for a node, or undefined to write the node out. */
export type Substitute = (node: Node) => string | undefined;

const SEPARATORS = new Set([",", ";"]);
const NO_VALUE = new Set(["null", "None", "nil"]);
const LAYOUT_PARENTHESES = new Set(["formal_parameters", "import_from_statement", "with_clause"]);

/** The text of a node, the same under any formatter: spacing, quotes, separators and grouping are normal. */
export function code(node: Node): string {
  node.code ??= node.children.length === 0 ? leafCode(node) : joinCode(node, code);
  return node.code;
}

/** As `code`, with some nodes replaced. */
export function codeWith(root: Node, substitute: Substitute): string {
  const replacement = substitute(root);
  if (replacement !== undefined) return replacement;
  return root.children.length === 0
    ? code(root)
    : joinCode(root, (child) => codeWith(child, substitute), substitute);
}

function joinCode(node: Node, write: (child: Node) => string, substitute?: Substitute): string {
  let text = "";
  for (const child of node.children) {
    const brackets = child.children.length > 0 ? bracketsOf(child) : undefined;
    const inner = write(child);
    const piece =
      brackets && substitute?.(child) === undefined
        ? [brackets[0], inner, brackets[1]].filter(Boolean).join(" ")
        : inner;
    if (piece) text = text ? `${text} ${piece}` : piece;
  }
  return text;
}

function bracketsOf(node: Node): [string, string] | undefined {
  if (node.type === "block" && node.children[0]?.type !== "{") return ["{", "}"];
  const { parent } = node;
  const isOperand = parent && (isBinary(parent) || isUnary(parent) || isMember(parent));
  return isOperand && (isBinary(node) || isBranch(node)) ? ["(", ")"] : undefined;
}

function hasOptionalParentheses({ type, parent, children }: Node): boolean {
  const isBareTuple =
    type === "tuple" && children.length > 4 && /^(return_statement|assignment)$/.test(parent?.type ?? "");
  return isBareTuple || LAYOUT_PARENTHESES.has(type);
}

function leafCode(node: Node): string {
  if (node.type === "regex") return node.text;
  if (isString(node)) {
    const isKey = node.field === "key" && /\.[cm]?[jt]sx?$/.test(node.path);
    return isKey ? stringValue(node) : JSON.stringify(stringValue(node));
  }
  if (isNumber(node)) return numberCode(node);
  if (node.type === "jsx_text") return node.text.replace(/\s+/g, " ").trim();
  if (SEPARATORS.has(node.type)) return "";
  if (/^[()]$/.test(node.type) && node.parent && hasOptionalParentheses(node.parent)) return "";
  return NO_VALUE.has(node.text) ? "null" : node.text;
}

export function stringValue(node: Node): string {
  if (node.type === "regex") return node.text.slice(1, node.text.lastIndexOf("/"));
  const [opening = "", hashes = "", mark = ""] = /^[a-zA-Z]*(#*)("""|'''|["'`])/.exec(node.text) ?? [];
  const value = node.text.slice(opening.length, node.text.length - mark.length - hashes.length);
  // Formatters indent the lines of docstrings and inline snapshots.
  return value.replace(/\\(["'`])/g, "$1").replace(/\n[ \t]+/g, "\n");
}

export function numberValue(node: Node): number {
  const digits = node.text.replaceAll("_", "");
  return /^0[xob]/i.test(digits)
    ? Number(digits.replace(/(L|[ui](\d+|size))$/, ""))
    : Number.parseFloat(digits);
}

function numberCode(node: Node): string {
  const value = numberValue(node);
  if (Number.isNaN(value) || Math.abs(value) > Number.MAX_SAFE_INTEGER) return node.text.toLowerCase();
  return node.type.includes("float") && Number.isInteger(value) ? `${value}.0` : String(value);
}

/** The strings and numbers in a text that `code` wrote. */
export function literalsIn(text: string): string[] {
  return text.match(/"(?:[^"\\]|\\.)*"|(?<![\w$#.])\d+(?:\.\d+)?/g) ?? [];
}
