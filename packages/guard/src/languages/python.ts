import { conditionOf } from "../claims/conditions.ts";
import { ALWAYS, atom, NEVER, not } from "../claims/formula.ts";
import type { Scope } from "../claims/values.ts";
import { memoised } from "../collections.ts";
import { assignmentOf, chainOf, dotted, option } from "../syntax/expressions.ts";
import {
  ancestor,
  descendants,
  field,
  isCall,
  isFunction,
  isList,
  type Node,
  parts,
  statements,
} from "../syntax/node.ts";
import type { Declaration, Language, Obstacle } from "./language.ts";

const HOOK = /^(setUp(Class|Module)?|asyncSetUp|setup(_method|_class|_module|_function)?)$/;
/** Names that projects give their own marks for tests that do not always run. */
const CONDITIONAL_MARK =
  /[sS]kip|xfail|^(requires?|needs|only|not?|unless)[_A-Z]|_only$|^(slow|broken|manual)$|known_?fail/;

function markObstacles(mark: Node, scope: Scope): Obstacle[] {
  const chain = chainOf(scope.value(mark).origin ?? mark);
  const name = chain.at(-1)?.name ?? "";
  const args = chain.at(-1)?.args ?? [];
  if (/flaky|retry|rerun/i.test(name)) return [{ kind: "retry", countsIf: atom("retried"), node: mark }];
  const first = option(args, /^condition$/) ?? args.find((arg) => arg.type !== "keyword_argument");
  if (first && /^(skip_?if|skipUnless|xfail)$/i.test(name)) {
    const condition = first.type === "string" ? atom(first.text) : conditionOf(first, scope);
    return [{ kind: "skip", countsIf: name === "skipUnless" ? condition : not(condition), node: mark }];
  }
  if (/^(skip|xfail|expectedFailure|nottest|fixture)$/.test(name))
    return [{ kind: "skip", countsIf: NEVER, node: mark }];
  if (name === "filterwarnings" && /^\W*ignore/.test(first?.text ?? "")) {
    return [{ kind: "swallow", countsIf: atom(first?.text ?? ""), node: mark }];
  }
  const isConditional = CONDITIONAL_MARK.test(name);
  return isConditional ? [{ kind: "skip", countsIf: atom(dotted(chain)), node: mark }] : [];
}

/** Marks on single cases, as in `pytest.param(1, marks=pytest.mark.skip)`. */
function caseObstacles(table: Node, scope: Scope): Obstacle[] {
  const marks = descendants(table)
    .filter(isCall)
    .flatMap((call) => option(chainOf(call).at(-1)?.args ?? [], /^marks$/) ?? []);
  return marks.flatMap((mark) => markObstacles(mark, scope));
}

/** What `pytestmark = …` and `__test__ = False` do to a module or class. */
function bodyObstacles(body: Node | undefined, scope: Scope): Obstacle[] {
  return statements(body).flatMap((statement): Obstacle[] => {
    const { targets = [], values: [value] = [] } = assignmentOf(statement.children[0] ?? statement) ?? {};
    const name = targets[0]?.text ?? "";
    if (value?.text === "False" && name.endsWith("__test__"))
      return [{ kind: "skip", countsIf: NEVER, node: statement }];
    if (!value || name !== "pytestmark") return [];
    return (isList(value) ? parts(value) : [value]).flatMap((mark) => markObstacles(mark, scope));
  });
}

/** A later definition with the same name replaces an earlier one. */
const latestDefinitions = memoised((block: Node): Map<string | undefined, Node> => {
  const nameOf = (node: Node): string | undefined => field(field(node, "definition") ?? node, "name")?.text;
  const definitions = block.children.filter((node) => node.type.endsWith("definition"));
  return new Map(definitions.map((node) => [nameOf(node), node]));
});

function kindOf(definition: Node, name: string, marks: Node[]): Declaration["kind"] | undefined {
  if (ancestor(definition, isFunction)) return undefined;
  if (definition.type === "class_definition") return "suite";
  if (HOOK.test(name) || marks.some((mark) => /autouse\s*=\s*True/.test(mark.text))) return "hook";
  const isFixture = marks.some((mark) => /\bfixture\b/.test(dotted(chainOf(mark))));
  return name.startsWith("test") && !isFixture ? "test" : undefined;
}

function declaration(node: Node, scope: Scope): Declaration | undefined {
  const definition = node.type === "decorated_definition" ? field(node, "definition") : node;
  if (!definition || !/^(function|class)_definition$/.test(definition.type)) return undefined;
  const name = field(definition, "name")?.text ?? "";
  const marks = parts(node).flatMap((child) => (child.type === "decorator" ? parts(child) : []));
  const kind = kindOf(definition, name, marks);
  if (!kind) return undefined;
  const parametrised = marks.filter((mark) => /parametrize$|expand$/.test(dotted(chainOf(mark))));
  const tables = parametrised.flatMap(
    (mark) =>
      chainOf(mark)
        .at(-1)
        ?.args?.filter((arg) => arg.type !== "keyword_argument")
        .at(-1) ?? [],
  );
  const obstacles = kind === "hook" ? [] : marks.flatMap((mark) => markObstacles(mark, scope));
  obstacles.push(...tables.flatMap((table) => caseObstacles(table, scope)));
  const latest = node.parent && latestDefinitions(node.parent).get(name);
  if (latest !== node && latest) obstacles.push({ kind: "skip", countsIf: NEVER, node: latest });
  if (kind === "suite") obstacles.push(...classObstacles(definition, name, scope));
  const settings = marks.filter((mark) => /timeout|patch|settings/.test(dotted(chainOf(mark))));
  return {
    kind,
    name,
    body: kind === "suite" ? field(definition, "body") : definition,
    obstacles,
    tables,
    settings,
  };
}

function classObstacles(definition: Node, name: string, scope: Scope): Obstacle[] {
  const isCollected =
    /^Test|Mixin|Base/.test(name) ||
    parts(field(definition, "superclasses")).some((base) => base.text !== "object");
  const uncollected: Obstacle = { kind: "skip", countsIf: NEVER, node: definition };
  return [...(isCollected ? [] : [uncollected]), ...bodyObstacles(field(definition, "body"), scope)];
}

export const python: Language = {
  grammarFor: (path) => (/\.pyi?$/.test(path) ? "python" : undefined),
  collects: (path) => /(^|\/)(test[^/]*|[^/]*_tests?)\.py$/.test(path),
  declaration,
  fileObstacles: (tree, scope) => bodyObstacles(tree.root, scope),
  skipsIf(chain) {
    const name = dotted(chain);
    if (/(^|\.)importorskip$/.test(name))
      return not(atom(chain.at(-1)?.args?.[0]?.text.replaceAll("'", '"') ?? name));
    return /^((pytest|self)\.)?(skip\w*|xfail)$|^pytest\.exit$/.test(name) ? ALWAYS : undefined;
  },
  failure: /^((self|pytest)\.)?fail$/,
  argumentOrder(matcher, args) {
    const [first, second, ...rest] = args;
    // The code that must raise follows in a block, so the function's name stands in as the subject.
    const callee = field(first?.parent?.parent, "function");
    if (callee && /raises|warns/i.test(matcher)) return { matcher, args: [callee, ...args] };
    const isMembership = /^assert(Not)?In$/.test(matcher) && first && second && !isList(second);
    return isMembership
      ? { matcher: matcher.replace(/In$/, "Contains"), args: [second, first, ...rest] }
      : { matcher, args };
  },
};
