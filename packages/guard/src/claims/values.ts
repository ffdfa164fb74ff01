import { code, codeWith, numberValue } from "../syntax/code.ts";
import { branchOf, chainOf, dotted, operationsOf, prefixed, unwrap } from "../syntax/expressions.ts";
import {
  field,
  isBinary,
  isCall,
  isFunction,
  isList,
  isLiteral,
  isMember,
  isNumber,
  type Node,
  parts,
} from "../syntax/node.ts";
import type { Formula } from "./formula.ts";

/** A number in which each unknown stands for some fixed positive amount, so that `6 * t` is below `9 * t`. */
export interface Estimate {
  amount: number;
  unknowns: string[];
}

export interface Value {
  /** As written. */
  plain: string;
  /** With each variable replaced by what it holds. */
  resolved: string;
  /** The expression that gave the value, behind any variables. */
  origin: Node | undefined;
  constant: boolean;
  estimate: Estimate;
  /** Set where a variable holds a comparison. */
  condition?: Formula;
  /** For `a ? b : c`: the values that it may have. */
  choices?: Value[];
}

/** A longer value is carried as its hash, so that chains of variables cannot blow up. */
const MAX_RESOLVED_LENGTH = 600;
const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  "+": (left, right) => left + right,
  "-": (left, right) => left - right,
  "*": (left, right) => left * right,
  "/": (left, right) => left / right,
  "**": (left, right) => left ** right,
};
const UNITS: [RegExp, number][] = [
  [/^(u?int\d*|float\d*|Number|time\.Duration|time\.Nanosecond)$|(from_|of)nanos$/i, 1],
  [/^time\.Microsecond$|from_micros$/, 1e3],
  [/^time\.Millisecond$|(from_|of)millis$/i, 1e6],
  [/^time\.Second$|from_secs$|ofSeconds$/, 1e9],
  [/^time\.Minute$|ofMinutes$/, 6e10],
];

/** Such a callback is compared by its assertions, not as part of a value. */
const HOLDS_ASSERTIONS = /\b(assert\w*|[eE]xpect|t)[.(]/;

/** Parts of an expression that leave its value as it is: `await`, borrows and casts. */
function isDecoration(node: Node): boolean {
  if (/^(as_expression|type_cast_expression|non_null_expression)$/.test(node.parent?.type ?? ""))
    return node.index > 0;
  if (node.parent?.type === "reference_expression") return node.field !== "value";
  return node.type === "await" && !node.named;
}

/** In Rust, `x.unwrap()`, `x.expect("…")` and `x?` give the same value. */
function unwrappedResult(node: Node): Node | undefined {
  if (node.type === "try_expression") return node.children[0];
  const callee = node.type === "call_expression" ? node.children[0] : undefined;
  const isUnwrap =
    callee?.type === "field_expression" && /^(unwrap|expect)$/.test(field(callee, "field")?.text ?? "");
  return isUnwrap ? field(callee, "value") : undefined;
}

/** Few patches need this, and importing `node:crypto` slows every start. */
function digest(text: string): string {
  return `#${process.getBuiltinModule("node:crypto").hash("sha1", text)}`;
}

function unknown(name: string): Estimate {
  let seed = 0;
  for (let index = 0; index < Math.min(name.length, 200); index++)
    seed = (seed * 31 + name.charCodeAt(index)) % 997;
  return { amount: 1000 + seed, unknowns: [name] };
}

/** A value of which only a name is known. */
export function opaque(plain: string, resolved: string = plain): Value {
  return { plain, resolved, origin: undefined, constant: false, estimate: unknown(resolved) };
}

export function constant(text: string): Value {
  const amount = Number(text);
  return {
    ...opaque(text),
    constant: true,
    ...(Number.isNaN(amount) ? {} : { estimate: { amount, unknowns: [] } }),
  };
}

/** What each variable holds at one point of a test. */
export class Scope {
  readonly #values = new Map<string, Value>();
  readonly #outer: Scope | undefined;

  constructor(outer?: Scope) {
    this.#outer = outer;
  }

  declare(name: string, value: Value): void {
    const isLong = value.resolved.length > MAX_RESOLVED_LENGTH;
    this.#values.set(name, isLong ? { ...value, resolved: digest(value.resolved) } : value);
  }

  /** A variable that an inner function sets may hold anything from then on. */
  assign(name: string, value: Value): void {
    if (this.#outer && !this.#values.has(name)) this.#outer.#forget(name);
    this.declare(name, value);
  }

  value(wrapped: Node): Value {
    const node = unwrap(wrapped);
    const plain = code(node);
    const held = this.#heldBy(node);
    if (held) return { ...held, plain };
    const branch = /^(ternary|conditional)_/.test(node.type) ? branchOf(node) : undefined;
    const choices =
      branch && [branch.consequence ?? [], branch.alternatives].flat().map((choice) => this.value(choice));
    const resolved = codeWith(node, (inner) => this.#substitute(inner));
    return {
      plain,
      resolved,
      origin: node,
      constant: this.#isConstant(node),
      estimate: this.#estimate(node, resolved),
      ...(choices && { choices }),
    };
  }

  #forget(name: string): void {
    if (this.#values.has(name)) this.#values.set(name, opaque(name));
    else if (this.#outer) this.#outer.#forget(name);
  }

  #lookUp(name: string): Value | undefined {
    return this.#values.get(name) ?? (this.#outer ? this.#outer.#lookUp(name) : undefined);
  }

  #heldBy(node: Node): Value | undefined {
    const isVariable = node.type === "identifier" && !/^(name|attribute|field)$/.test(node.field ?? "");
    return isVariable || (isMember(node) && node.text.length < 80) ? this.#lookUp(node.text) : undefined;
  }

  #substitute(node: Node): string | undefined {
    if (isDecoration(node)) return "";
    const unwrapped = unwrappedResult(node);
    if (unwrapped) return codeWith(unwrapped, (inner) => this.#substitute(inner));
    if (isFunction(node) && HOLDS_ASSERTIONS.test(node.text)) return "function";
    if (node.type === "shorthand_property_identifier") {
      return `${node.text} : ${this.#lookUp(node.text)?.resolved ?? node.text}`;
    }
    const held = this.#heldBy(node);
    const needsBrackets = held?.origin && isBinary(held.origin) && node.parent && isBinary(node.parent);
    return needsBrackets ? `( ${held.resolved} )` : held?.resolved;
  }

  #isConstant(node: Node): boolean {
    if (isLiteral(node)) return !/\$\{|^f["']/.test(node.text);
    const held = this.#heldBy(node);
    if (held) return held.constant;
    const isComposite = isList(node) || isBinary(node) || /^(object|dictionary|unary_\w+)$/.test(node.type);
    const members = node.type === "pair" ? parts(node).slice(1) : isComposite ? parts(node) : undefined;
    return members?.every((member) => this.#isConstant(member)) ?? false;
  }

  #estimate(node: Node, resolved?: string): Estimate {
    if (isNumber(node)) return { amount: numberValue(node), unknowns: [] };
    const held = this.#heldBy(node);
    if (held) return held.estimate;
    const negated = prefixed(node, "-");
    if (negated) return scale(this.#estimate(negated), -1);
    const [operation] = operationsOf(node);
    const apply = operation && ARITHMETIC[operation.operator];
    if (operation && apply) {
      const [left, right] = [this.#estimate(operation.left), this.#estimate(operation.right)];
      return {
        amount: apply(left.amount, right.amount),
        unknowns: [...new Set([...left.unknowns, ...right.unknowns])],
      };
    }
    if (node.type.endsWith("cast_expression")) {
      const inner = field(node, "value");
      if (inner) return this.#estimate(inner);
    }
    return this.#inUnits(node) ?? unknown(resolved ?? codeWith(node, (inner) => this.#substitute(inner)));
  }

  #inUnits(node: Node): Estimate | undefined {
    if (!isCall(node) && !isMember(node)) return undefined;
    const chain = chainOf(node);
    const name = dotted(chain);
    const factor = UNITS.find(([pattern]) => pattern.test(name))?.[1];
    const count = chain.at(-1)?.args?.[0];
    if (factor === undefined) return undefined;
    return count ? scale(this.#estimate(count), factor) : { amount: factor, unknowns: [] };
  }
}

function scale({ amount, unknowns }: Estimate, factor: number): Estimate {
  return { amount: amount * factor, unknowns };
}
