import { expressionsOf, referencesIn } from "../expressions/references.ts";
import type { Gap, Template, Templates } from "../types.ts";

/** The job's own token, and keys for remote caches, reports and registries. Checks run the same without them. */
const OPTIONAL_NAME =
  /^(github_token|gh_token|(turbo|nx|codecov|coveralls|sonar|develocity|gradle_enterprise|cc_test|datadog|dd|buildkite_analytics)_\w+|\w*npm\w*token|node_auth_token)$/i;
/** Parts of an event that the API's run does not carry. */
const UNTOLD_EVENT =
  /^github\.event\.(before|commits|head_commit\.(?!id)|pull_request\.(title|body|labels|user|commits))/;

/** Tells which values a step needs that only the real CI has. */
export class AbsentValues {
  readonly #absent: string[];
  readonly #event: string;

  constructor(absent: string[], event: string) {
    this.#absent = [...absent];
    this.#event = event;
  }

  add(reference: string): void {
    this.#absent.push(reference.toLowerCase());
  }

  /** The gap that a template leaves, if any. `name` is that of the variable or input that it sets. */
  gapIn(template: Template | undefined, name = ""): Gap | undefined {
    if (template === undefined || OPTIONAL_NAME.test(name)) return undefined;
    return expressionsOf(template)
      .flatMap((expression) =>
        referencesIn(expression).map((reference) => this.#gapFor(reference, expression)),
      )
      .find(Boolean);
  }

  /** The value of another job on which a condition depends. */
  inCondition(condition: string | undefined): string | undefined {
    return condition && referencesIn(condition).find((reference) => this.#isAbsent(reference));
  }

  /** Puts logged values in place of the templates that leave a gap, and gives the gaps that remain. */
  fill(templates: Templates, logged: Record<string, string> = {}): { templates: Templates; gaps: Gap[] } {
    const gaps: Gap[] = [];
    const filled = Object.entries(templates).map(([name, template]): [string, Template] => {
      const gap = this.gapIn(template, name);
      const value = gap?.kind === "expression" ? unmasked(logged[name]) : undefined;
      if (gap && value === undefined) gaps.push(gap);
      return [name, value ?? template];
    });
    return { templates: Object.fromEntries(filled), gaps };
  }

  #isAbsent(reference: string): boolean {
    return this.#absent.some((absent) => `${reference}.`.startsWith(`${absent}.`));
  }

  #gapFor(reference: string, expression: string): Gap | undefined {
    const [context, name = ""] = reference.split(".");
    const hasFallback = /\|\|\s*('|\d|github\.)/.test(expression);
    if (context === "secrets" || context === "vars") {
      if (OPTIONAL_NAME.test(name) || hasFallback) return undefined;
      return context === "secrets"
        ? { kind: "secret", detail: `It needs the secret ${name.toUpperCase()}.` }
        : { kind: "expression", detail: `It needs the repository's variable ${name.toUpperCase()}.` };
    }
    const untold =
      UNTOLD_EVENT.test(reference) &&
      reference.includes("pull_request") === this.#event.startsWith("pull_request");
    if (!untold && !this.#isAbsent(reference)) return undefined;
    return { kind: "expression", detail: `It needs ${reference}, which only the real run knows.` };
  }
}

/** The log shows a secret as stars. */
export function unmasked(value: string | undefined): string | undefined {
  return value?.includes("***") ? undefined : value;
}
