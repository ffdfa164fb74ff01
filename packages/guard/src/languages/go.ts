import { ALWAYS, atom, type Formula, NEVER, not } from "../claims/formula.ts";
import { code, stringValue } from "../syntax/code.ts";
import { chainOf, dotted } from "../syntax/expressions.ts";
import { field, isFunction, isString, type Node, type Tree } from "../syntax/node.ts";
import type { Declaration, Language, Obstacle } from "./language.ts";

const GINKGO = /^(?:ginkgo\.)?([PXF]?)(It|Specify|Entry|Describe|DescribeTable|Context|When)$/;
const PLATFORM_SUFFIX = /_(linux|darwin|windows|freebsd|plan9|js|wasm|amd64|arm64|386)_test\.go$/;

function declaredFunction(node: Node): Declaration | undefined {
  const name = field(node, "name")?.text ?? "";
  if (/^(TestMain|init|Setup(Test|Suite))$/.test(name))
    return { kind: "hook", name, body: node, obstacles: [] };
  return /^(Test|Fuzz|Example)(?![a-z])/.test(name)
    ? { kind: "test", name, body: node, obstacles: [] }
    : undefined;
}

function declaration(node: Node): Declaration | undefined {
  if (node.type === "function_declaration" || node.type === "method_declaration")
    return declaredFunction(node);
  if (node.type !== "call_expression") return undefined;
  const chain = chainOf(node);
  const [title, ...rest] = chain.at(-1)?.args ?? [];
  const [, prefix, word] = GINKGO.exec(dotted(chain)) ?? [];
  const body = rest.find(isFunction);
  if (!title || (!word && !(body && /^(t|s|suite)\.Run$/.test(dotted(chain))))) return undefined;
  if (word && !isString(title) && !body) return undefined;
  const decorators = rest.map((arg) => arg.text.slice(0, 20));
  const obstacles: Obstacle[] = [];
  if (/[PX]/.test(prefix ?? "") || decorators.includes("Pending"))
    obstacles.push({ kind: "skip", countsIf: NEVER, node });
  if (decorators.some((text) => text.startsWith("FlakeAttempts")))
    obstacles.push({ kind: "retry", countsIf: atom("retried"), node });
  return {
    kind: /^(Describe|Context|When)$/.test(word ?? "") ? "suite" : "test",
    name: isString(title) ? stringValue(title) : code(title),
    body,
    obstacles,
    settings: rest.filter((arg) => arg !== body),
    tables: word === "DescribeTable" && title.parent ? [title.parent] : [],
    focused: prefix === "F" || decorators.includes("Focus"),
  };
}

/** Reads `a && !b || c`. A group in parentheses counts as one tag. */
function buildConstraint(text: string): Formula {
  const tag = (word: string): Formula => (word.startsWith("!") ? not(atom(word.slice(1))) : atom(word));
  const options = text.replace(/\s+/g, "").split(/\|\|(?![^(]*\))/);
  return { any: options.map((all) => ({ all: all.split(/&&(?![^(]*\))/).map(tag) })) };
}

function fileObstacles({ root, comments }: Tree): Obstacle[] {
  const modern = comments.find((comment) => comment.text.startsWith("//go:build "));
  const legacy = comments.filter((comment) => /^\/\/ ?\+build /.test(comment.text));
  const obstacles = (modern ? [modern] : legacy).map((node): Obstacle => {
    const text = node.text.replace(/^.*?build /, "").trim();
    return {
      kind: "skip",
      countsIf: buildConstraint(modern ? text : text.replaceAll(" ", "||").replaceAll(",", "&&")),
      node,
    };
  });
  const platform = PLATFORM_SUFFIX.exec(root.path)?.[1];
  return platform ? [...obstacles, { kind: "skip", countsIf: atom(platform), node: root }] : obstacles;
}

export const go: Language = {
  grammarFor: (path) => (path.endsWith(".go") ? "go" : undefined),
  collects: (path) => path.endsWith("_test.go") && !/(^|\/)([_.]|testdata\/)/.test(path),
  declaration,
  fileObstacles,
  skipsIf: (chain) =>
    /^((t|tb|b|ginkgo|\w+\.T)\.Skip(f|Now)?|[sS]kip\w*|runtime\.Goexit)$/.test(dotted(chain))
      ? ALWAYS
      : undefined,
  failure: /^(t|tb|tt|b|\w+\.T|\w+\.t)\.(Fatalf?|Errorf?|Fail(Now)?)$|^((assert|require)\.)?Fail(Now|f)?$/,
  argumentOrder(name, given) {
    const args = /^(t|tb|b|tt)$|\.T\(\)$/.test(given[0]?.text ?? "") ? given.slice(1) : given;
    const matcher = name.replace(/(?<!O)f$/, "").replace(/^Error$/, "NotNil");
    const [expected, actual, ...rest] = args;
    const isExpectedFirst = /^(Not)?(Equal(Values)?|Same|InDelta|InEpsilon|Regexp|IsType|Exactly)$/.test(
      matcher,
    );
    return { matcher, args: isExpectedFirst && expected && actual ? [actual, expected, ...rest] : args };
  },
};
