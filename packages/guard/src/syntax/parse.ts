import { createRequire } from "node:module";
import { join } from "node:path";
import { Language as Grammar, Parser, type TreeCursor } from "web-tree-sitter";
import { type Node, parts, STRING_TYPES, type Tree } from "./node.ts";

type Kind = Pick<Node, "type" | "named">;

/** Deeper code becomes one leaf, so that the rules can recurse freely. */
const MAX_DEPTH = 250;
/** Recovering from errors in text that is not code can take far longer than reading code does. */
const MAX_PARSE_MS = 10_000;

const locate = createRequire(join(import.meta.dirname, "parse.ts")).resolve;
const parsers = new Map<string, Promise<Parser>>();
let runtime: Promise<void> | undefined;

async function loadParser(grammar: string): Promise<Parser> {
  runtime ??= Parser.init({ locateFile: () => locate("web-tree-sitter/web-tree-sitter.wasm") });
  await runtime;
  const file = locate(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`);
  return new Parser().setLanguage(await Grammar.load(file));
}

/** `parsedText` may differ from `text` to help the grammar, but has the same length. */
export async function parse(
  grammar: string,
  path: string,
  text: string,
  parsedText: string = text,
): Promise<Tree | undefined> {
  const loading = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  const deadline = performance.now() + MAX_PARSE_MS;
  const tree = parser.parse(parsedText, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    return undefined;
  }
  const cursor = tree.walk();
  try {
    return { ...copyTree(cursor, path, text), hasErrors: tree.rootNode.hasError };
  } finally {
    cursor.delete();
    tree.delete();
  }
}

function copyTree(cursor: TreeCursor, path: string, text: string): Omit<Tree, "hasErrors"> {
  const comments: Node[] = [];
  let line = 1;
  let lineEnd = text.indexOf("\n");

  // Each question to the cursor is a call into WebAssembly, so a kind of node is asked about once.
  const kinds = new Map<number, Kind>();
  function kindAtCursor(): Kind {
    const id = cursor.nodeTypeId;
    const kind = kinds.get(id) ?? { type: cursor.nodeType, named: cursor.nodeIsNamed };
    kinds.set(id, kind);
    return kind;
  }

  function copy(depth: number): Node {
    const start = cursor.startIndex;
    for (; lineEnd !== -1 && lineEnd < start; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
    const { type, named } = kindAtCursor();
    const node: Node = {
      type,
      field: cursor.currentFieldName,
      named,
      path,
      line,
      start,
      text: text.slice(start, cursor.endIndex),
      parent: undefined,
      index: 0,
      children: [],
      code: undefined,
    };
    const isLeaf = !node.named || depth > MAX_DEPTH || STRING_TYPES.has(node.type) || isComment(node);
    if (isLeaf || !cursor.gotoFirstChild()) return node;
    do {
      const child = copy(depth + 1);
      if (isComment(child)) comments.push(child);
      else if (child.type !== "line_continuation") {
        child.parent = node;
        child.index = node.children.push(child) - 1;
      }
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return ungroup(node);
  }

  return { root: copy(0), comments };
}

function isComment(node: Node): boolean {
  return node.type.endsWith("comment");
}

function ungroup(node: Node): Node {
  const inner = node.type === "parenthesized_expression" && parts(node)[0];
  return inner ? Object.assign(inner, { field: node.field }) : node;
}
