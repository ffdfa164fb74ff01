import type { Expr } from "@actions/expressions";
import { Grouping, Logical, Unary } from "@actions/expressions/ast";
import type { Template, Templates } from "../types.ts";
import { type Contexts, mapValues, parseExpression, partsOf, Scope } from "./evaluate.ts";
import { expressionsOf, referencesIn, referencesOf } from "./references.ts";

/** Known only once earlier steps have run. */
const AT_RUN_TIME = /^(steps|job|hashfiles|runner\.(temp|tool_cache)|github\.(workspace|action_path))(\.|$)/;

const overlaps = (a: string, b: string): boolean =>
  `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

/** What can be told of expressions while planning, when some of what they read is still open. */
export class Foresight {
  readonly contexts: Contexts;
  readonly #open: string[];
  readonly #scope: Scope;

  /** `open` lists the references, such as `inputs.version`, whose value in `contexts` is not to be relied on. */
  constructor(contexts: Contexts, open: string[] = []) {
    this.contexts = contexts;
    this.#open = open.map((reference) => reference.toLowerCase());
    this.#scope = new Scope(contexts);
  }

  with(contexts: Contexts, open: string[] = []): Foresight {
    return new Foresight({ ...this.contexts, ...contexts }, [...this.#open, ...open]);
  }

  /** With more variables in `env`. */
  withEnv(templates: Templates = {}): Foresight {
    const env = { ...(this.contexts.env as object), ...this.texts(templates) };
    return this.with({ env }, this.#openKeys("env", templates));
  }

  /** Inside an action that is called with these inputs. */
  withInputs(templates: Templates): Foresight {
    const open = [
      ...this.#open.filter((path) => !path.startsWith("inputs")),
      ...this.#openKeys("inputs", templates),
    ];
    return new Foresight({ ...this.contexts, inputs: this.texts(templates) }, open);
  }

  knows(template: Template): boolean {
    return expressionsOf(template)
      .flatMap(referencesIn)
      .every((reference) => this.#knowsReference(reference));
  }

  /** The text, in which what is still open stays as `${{ expression }}`. */
  text(template: Template = ""): string {
    const show = (part: { expression: string }): string =>
      this.knows({ $parts: [part] }) ? this.#scope.text({ $parts: [part] }) : `\${{ ${part.expression} }}`;
    return partsOf(template)
      .map((part) => (typeof part === "string" ? part : show(part)))
      .join("");
  }

  texts(templates: Templates = {}): Record<string, string> {
    return mapValues(templates, (template) => this.text(template));
  }

  /** A value with its expressions evaluated, however deep they are. What is open reads as empty. */
  resolve(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.resolve(item));
    if (!("$parts" in value)) return mapValues(value as Contexts, (item) => this.resolve(item));
    const [only, ...more] = partsOf(value as Template);
    return typeof only === "object" && more.length === 0
      ? this.#scope.value(only.expression)
      : this.#scope.text(value as Template);
  }

  /** Whether a condition holds; undefined if that depends on something open. */
  decide(condition: string | undefined): boolean | undefined {
    return condition ? this.#decide(parseExpression(condition)) : true;
  }

  #decide(node: Expr): boolean | undefined {
    if (node instanceof Grouping) return this.#decide(node.group);
    if (node instanceof Unary) {
      const inner = this.#decide(node.expr);
      return inner === undefined ? undefined : !inner;
    }
    if (node instanceof Logical) {
      const decisive = node.operator.lexeme === "||";
      const answers = node.args.map((arg) => this.#decide(arg));
      if (answers.includes(decisive)) return decisive;
      return answers.includes(undefined) ? undefined : !decisive;
    }
    return referencesOf(node).every((reference) => this.#knowsReference(reference))
      ? this.#scope.holds(node)
      : undefined;
  }

  #knowsReference(reference: string): boolean {
    if (AT_RUN_TIME.test(reference) || this.#open.some((open) => overlaps(open, reference))) return false;
    // A variable that the workflow does not set may still come from an earlier step.
    const variables = Object.keys(this.contexts.env ?? {}).map((name) => `env.${name.toLowerCase()}`);
    return !reference.startsWith("env") || variables.includes(reference);
  }

  #openKeys(context: string, templates: Templates): string[] {
    return Object.entries(templates).flatMap(([key, template]) =>
      this.knows(template) ? [] : [`${context}.${key}`],
    );
  }
}
