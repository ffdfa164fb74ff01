import type { Expr } from "@actions/expressions";
import {
  Binary,
  ContextAccess,
  FunctionCall,
  Grouping,
  IndexAccess,
  Literal,
  Logical,
  Unary,
} from "@actions/expressions/ast";
import type { Template } from "../types.ts";
import { parseExpression, partsOf } from "./evaluate.ts";

/** What an expression reads, in lower case: `matrix.node`, `needs.*.result` or `hashfiles`. */
export function referencesOf(node: Expr): string[] {
  if (node instanceof ContextAccess) return [node.name.lexeme.toLowerCase()];
  if (node instanceof IndexAccess) {
    const key = node.index instanceof Literal ? node.index.literal.coerceString().toLowerCase() : "*";
    const isPath = node.expr instanceof ContextAccess || node.expr instanceof IndexAccess;
    const [first, ...others] = referencesOf(node.expr);
    const path = first === undefined ? [] : [isPath ? `${first}.${key}` : first];
    return [...path, ...others, ...referencesOf(node.index)];
  }
  if (node instanceof FunctionCall && node.functionName.lexeme.toLowerCase() === "hashfiles")
    return ["hashfiles"];
  if (node instanceof FunctionCall || node instanceof Logical) return node.args.flatMap(referencesOf);
  if (node instanceof Binary) return [node.left, node.right].flatMap(referencesOf);
  if (node instanceof Unary) return referencesOf(node.expr);
  return node instanceof Grouping ? referencesOf(node.group) : [];
}

export function expressionsOf(template: Template): string[] {
  return partsOf(template).flatMap((part) => (typeof part === "string" ? [] : [part.expression]));
}

export function referencesIn(expression: string): string[] {
  return referencesOf(parseExpression(expression));
}
