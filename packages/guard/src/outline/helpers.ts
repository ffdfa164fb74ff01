import { functionName, type Link } from "../syntax/expressions.ts";
import { ancestor, descendants, isFunction, type Node } from "../syntax/node.ts";

const OWN_RECEIVER = /^(self|this|cls|s|suite|(test)?(helpers?|utils?|common|support))$/i;
/** Followed on any receiver, as in `cluster.checkLeader()`. */
const CHECKING_METHOD = /^([cC]heck|[vV]erify)/;

/** The named functions of a patch's test files, so that a call to one counts as the assertions inside it. */
export class Helpers {
  readonly #byContainer = new Map<Node | string, Map<string, Node[]>>();
  readonly #shared = new Map<string, Node[]>();

  constructor(roots: Node[]) {
    for (const node of roots.flatMap((root) => descendants(root))) {
      const name = functionName(node);
      if (!name) continue;
      const container = ancestor(node, isFunction) ?? node.path;
      const named = this.#byContainer.get(container) ?? new Map<string, Node[]>();
      this.#byContainer.set(container, named.set(name, [...(named.get(name) ?? []).slice(-8), node]));
      if (container === node.path) this.#shared.set(name, named.get(name) ?? []);
    }
  }

  calledBy(chain: Link[]): Node | undefined {
    const call = chain.at(-1);
    const isOwn = chain.length === 1 || (chain.length === 2 && OWN_RECEIVER.test(chain[0]?.name ?? ""));
    if (!call || !(isOwn || (chain.length === 2 && CHECKING_METHOD.test(call.name)))) return undefined;
    const overloads = this.#visible(call.name, call.node) ?? this.#shared.get(call.name) ?? [];
    const arityOf = (definition: Node): number | undefined =>
      definition.children
        .find((child) => child.field === "parameters")
        ?.children.filter((child) => child.named).length;
    return overloads.findLast((definition) => arityOf(definition) === call.args?.length) ?? overloads.at(-1);
  }

  /** The helper that an identifier hands on, as in `items.forEach(checkItem)`. */
  passedAs(identifier: Node): Node | undefined {
    return this.#visible(identifier.text, identifier)?.at(-1);
  }

  #visible(name: string, from: Node): Node[] | undefined {
    const container = ancestor(from, isFunction);
    const found = this.#byContainer.get(container ?? from.path)?.get(name);
    return found ?? (container && this.#visible(name, container));
  }
}
