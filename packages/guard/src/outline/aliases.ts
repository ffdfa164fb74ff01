import { memoised } from "../collections.ts";
import { stringValue } from "../syntax/code.ts";
import { assignmentOf, chainOf, type Link, parameterNames } from "../syntax/expressions.ts";
import {
  ancestor,
  descendants,
  field,
  isFunction,
  isImport,
  isString,
  type Node,
  parts,
} from "../syntax/node.ts";

/** A local name, and the usual names of what it stands for. */
type Alias = [string, string[]];

const ASSERT_MODULE =
  /^((node:)?assert(\/strict)?|power-assert|uvu\/assert|.*\/testify\/assert|@std\/assert)$/;
const ASSERTION_NAME = /^(assert\w*|expect|raises)$/;

/** A chain under its library's usual names: after `a = require("assert")`, `a.equal()` is `assert.equal()`. */
export function unaliasedChain(node: Node): Link[] {
  const file = ancestor(node, (outer) => !outer.parent);
  return unalias(chainOf(node), file ? aliasesIn(file) : new Map());
}

function unalias(chain: Link[], aliases: Map<string, string[]>): Link[] {
  const [first, ...rest] = chain;
  if (!first) return chain;
  const module = /^(require|import)$/.test(first.name) ? first.args?.[0] : undefined;
  if (module && isString(module)) {
    const library = libraryOf(module);
    return library.length > 0
      ? replaceStart(library, rest[0]?.name === "" ? rest : [{ ...first, args: undefined }, ...rest])
      : chain;
  }
  const names = aliases.get(first.name);
  const declaresIt = (outer: Node): boolean =>
    isFunction(outer) && parameterNames(outer).includes(first.name);
  return names && !ancestor(first.node, declaresIt) ? replaceStart(names, chain) : chain;
}

function replaceStart(names: string[], [first, ...rest]: Link[]): Link[] {
  if (!first) return [];
  const start = names.map((name, index) => ({
    name,
    node: first.node,
    args: index === names.length - 1 ? first.args : undefined,
  }));
  return [...start, ...rest];
}

function libraryOf(module: Node): string[] {
  const name = stringValue(module);
  if (name.endsWith("/testify/require")) return ["require"];
  return ASSERT_MODULE.test(name) ? ["assert"] : [];
}

const aliasesIn = memoised((file: Node): Map<string, string[]> => {
  const aliases = new Map<string, string[]>();
  for (const node of descendants(file)) {
    for (const [local, names] of isImport(node) ? imported(node) : assigned(node, aliases)) {
      const usual = usualNames(names);
      if (usual.length > 0 && local !== usual.join(".")) aliases.set(local, usual);
    }
  }
  return aliases;
});

/** From the assertion library's name on; empty for anything else. */
function usualNames(names: string[]): string[] {
  if (names[0] === "require" && names.length === 1) return names;
  const start = names.findIndex((name) => ASSERTION_NAME.test(name));
  return start === -1 ? [] : names.slice(start).filter((name) => !/^(strict|default)$/.test(name));
}

function imported(statement: Node): Alias[] {
  const source = field(statement, "source");
  const library = source ? libraryOf(source) : [];
  return descendants(statement).flatMap((node): Alias[] => {
    if (node.type === "identifier" && /^(import_clause|namespace_import)$/.test(node.parent?.type ?? ""))
      return [[node.text, library]];
    const [name, path, alias] = [field(node, "name"), field(node, "path"), field(node, "alias")];
    if (node.type === "import_spec") return name && path ? [[name.text, libraryOf(path)]] : [];
    const original = name ?? path;
    if (!original || !/^(import_specifier|aliased_import|use_as_clause)$/.test(node.type)) return [];
    return [[(alias ?? original).text, [...library, ...original.text.split(/\.|::/).slice(-1)]]];
  });
}

function assigned(node: Node, aliases: Map<string, string[]>): Alias[] {
  const { targets: [target] = [], values: [value] = [] } = assignmentOf(node) ?? {};
  if (!target || !value) return [];
  const chain = unalias(chainOf(value), aliases);
  // Testify's `assert.New(t)` gives the library again; any other call gives a result.
  const links = chain.filter(({ name }) => name !== "New");
  if (links.some(({ name, args }) => args && !/^(require|import)$/.test(name))) return [];
  const names = links.filter(({ args }) => !args).map(({ name }) => name);
  if (target.type === "identifier") return [[target.text, names]];
  if (target.type !== "object_pattern") return [];
  return parts(target).map((entry) => [
    (field(entry, "value") ?? entry).text,
    [...names, (field(entry, "key") ?? entry).text],
  ]);
}
