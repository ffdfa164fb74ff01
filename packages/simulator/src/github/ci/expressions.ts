import { data, Evaluator, Lexer, Parser } from "@actions/expressions";

/** What an expression can see. `status` is what `success()`, `failure()` and `cancelled()` report. */
export interface Scope {
  contexts: Record<string, unknown>;
  status: string;
}

const CONTEXTS = [
  "github",
  "env",
  "vars",
  "secrets",
  "inputs",
  "needs",
  "strategy",
  "matrix",
  "job",
  "runner",
  "steps",
];
const EMBEDDED = /\$\{\{(.*?)\}\}/gs;
const WHOLE = /^\s*\$\{\{((?:(?!\}\}).)*)\}\}\s*$/s;

export function interpolate(text: string, scope: Scope): string {
  return text.replace(EMBEDDED, (_, source) => evaluate(source, scope).coerceString());
}

export function interpolateAll(values: Record<string, string>, scope: Scope): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, text]) => [name, interpolate(text, scope)]));
}

/** Fills in a YAML value at any depth. A string that is one expression may become a list or a mapping. */
export function resolveValue(value: unknown, scope: Scope): unknown {
  return JSON.parse(JSON.stringify(value), (_, item) => {
    if (typeof item !== "string") return item;
    const source = WHOLE.exec(item)?.[1];
    return source
      ? JSON.parse(JSON.stringify(evaluate(source, scope), data.replacer))
      : interpolate(item, scope);
  });
}

/** An `if`. Unless it asks for the status itself, it holds only while all goes well. */
export function holds(condition: string | undefined, scope: Scope): boolean {
  const source = condition?.replace(WHOLE, "$1") ?? "true";
  const asksStatus = /\b(always|success|failure|cancelled)\s*\(/i.test(source);
  return (
    evaluate(`!!(${source})`, scope).coerceString() === "true" && (asksStatus || scope.status === "success")
  );
}

function evaluate(source: string, { contexts, status }: Scope): data.ExpressionData {
  const results = {
    always: new data.BooleanData(true),
    success: new data.BooleanData(status === "success"),
    failure: new data.BooleanData(status === "failure"),
    cancelled: new data.BooleanData(false),
    // Only cache keys use it, and caches are not kept.
    hashfiles: new data.StringData("unhashed"),
  };
  const functions = Object.entries(results).map(([name, result]) => ({
    name,
    minArgs: 0,
    maxArgs: 255,
    call: () => result,
  }));
  const expression = new Parser(new Lexer(source).lex().tokens, CONTEXTS, functions).parse();
  const all = { ...Object.fromEntries(CONTEXTS.map((name) => [name, {}])), ...contexts };
  const context = JSON.parse(JSON.stringify(all), data.reviver);
  return new Evaluator(expression, context, new Map(functions.map((each) => [each.name, each]))).evaluate();
}
