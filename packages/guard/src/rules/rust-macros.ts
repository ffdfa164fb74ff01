import { literalsOf } from "../claims/claim.ts";
import { subtract } from "../collections.ts";
import type { Check, Unit } from "../outline/types.ts";
import { type Change, collect, type Version } from "../review.ts";
import { code, literalsIn } from "../syntax/code.ts";
import { descendants, field, type Node } from "../syntax/node.ts";

/** A use of a macro, with its arguments and its definition as one text. Macros are not expanded. */
export interface MacroUse {
  node: Node;
  text: string;
}

const DISARMS = /\b(ignore|should_panic|cfg|cfg_attr|return|catch_unwind)\b/;

export function newMacroUses(changes: Change[]): MacroUse[] {
  return subtract(
    collect(changes, "after", macroUsesIn),
    collect(changes, "before", macroUsesIn),
    (use) => use.text,
  );
}

function macroUsesIn({ path, tree }: Version): MacroUse[] {
  const nodes = tree && path.endsWith(".rs") ? descendants(tree.root) : [];
  const definitions = new Map(
    nodes.filter((node) => node.type === "macro_definition").map((node) => [field(node, "name")?.text, node]),
  );
  return nodes
    .filter((node) => node.type === "macro_invocation")
    .flatMap((node) => {
      const definition = definitions.get(field(node, "macro")?.text);
      const text = `${code(node)} ${definition ? code(definition) : ""}`;
      return /\b(assert|test\b)/.test(text) ? [{ node, text }] : [];
    });
}

/** The use of a macro that holds all the values and kinds of assertion that a test has lost. */
export function macroHolding(lost: Check[], from: Unit, uses: MacroUse[]): MacroUse | undefined {
  if (uses.length === 0) return undefined;
  const values = lost.flatMap(({ claim }) => literalsOf(claim));
  const assertions = lost.flatMap(({ node }) => /^assert\w*/.exec(node.text) ?? []);
  return uses.find(({ text }) => {
    const held = new Set(literalsIn(text));
    return (
      values.every((value) => held.has(value)) &&
      assertions.every((name) => text.includes(` ${name} `)) &&
      (values.length > 0 || text.includes(` ${from.title} `) || assertions.length > 0) &&
      (!DISARMS.test(text) || DISARMS.test(from.node.text))
    );
  });
}
