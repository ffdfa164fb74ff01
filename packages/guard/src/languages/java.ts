import { conditionOf } from "../claims/conditions.ts";
import { ALWAYS, atom, type Formula, NEVER, not } from "../claims/formula.ts";
import type { Scope } from "../claims/values.ts";
import { memoised } from "../collections.ts";
import { code } from "../syntax/code.ts";
import { option } from "../syntax/expressions.ts";
import {
  ancestor,
  descendants,
  field,
  isList,
  isNumber,
  isString,
  type Node,
  parts,
} from "../syntax/node.ts";
import type { Declaration, Language, Obstacle } from "./language.ts";

interface Annotation {
  name: string;
  args: Node[];
  node: Node;
}

const TEST = /^(Test|ParameterizedTest|RepeatedTest|TestFactory|TestTemplate|Theory|Property|RetryingTest)$/;

function annotationsOf(node: Node): Annotation[] {
  const modifiers = parts(node.children.find((child) => child.type === "modifiers"));
  return modifiers.map((annotation) => ({
    name: field(annotation, "name")?.text.split(".").at(-1) ?? "",
    args: parts(field(annotation, "arguments")),
    node: annotation,
  }));
}

/** `@DisabledOnOs({LINUX, MAC})` as "Linux or Mac". */
function matchesAny({ name, args }: Annotation): Formula {
  const value = option(args, /^value$/) ?? args[0];
  const kind = name.replace(/^(Dis|En)abled/, "");
  if (value && isList(value)) return { any: parts(value).map((item) => atom(`${kind} ${code(item)}`)) };
  const stated = args.filter((arg) => !arg.text.startsWith("disabledReason"));
  return atom(`${kind} ${stated.map(code).join(" ")}`);
}

function obstaclesOf(annotation: Annotation): Obstacle[] {
  const { name, args, node } = annotation;
  if (/^(Disabled|Ignore)$/.test(name) || option(args, /^enabled$/)?.text === "false")
    return [{ kind: "skip", countsIf: NEVER, node }];
  if (/^(Disabled|Skip|Ignore)/.test(name))
    return [{ kind: "skip", countsIf: not(matchesAny(annotation)), node }];
  if (/^(Enabled|Conditional|Since[A-Z]\w*Version|Requires)/.test(name))
    return [{ kind: "skip", countsIf: matchesAny(annotation), node }];
  if (/^(Tag|Category)$/.test(name) && /flak|slow|manual|broken|unstable|quarantin/i.test(node.text))
    return [{ kind: "skip", countsIf: matchesAny(annotation), node }];
  return /Retry|Flaky/.test(name) ? [{ kind: "retry", countsIf: atom("retried"), node }] : [];
}

const importsAnnotations = memoised((file: Node) =>
  /org\.(junit\.(Test|jupiter|\*)|testng)|@Test\b/.test(file.text),
);

/** JUnit 3 finds tests by name, in a class that extends `TestCase` directly or through others. */
function isJUnit3Test(method: Node, name: string): boolean {
  const superclass = field(method.parent?.parent, "superclass");
  if (!name.startsWith("test") || !superclass || parts(field(method, "parameters")).length > 0) return false;
  const file = ancestor(method, (node) => !node.parent);
  return superclass.text.includes("TestCase") || (file !== undefined && !importsAnnotations(file));
}

function declaration(node: Node): Declaration | undefined {
  if (node.type !== "method_declaration" && node.type !== "class_declaration") return undefined;
  const annotations = annotationsOf(node);
  const name = field(node, "name")?.text ?? "";
  const obstacles = annotations.flatMap(obstaclesOf);
  const modifiers = node.children[0]?.children.map((modifier) => modifier.type) ?? [];
  if (node.type === "class_declaration") {
    if (modifiers.includes("abstract") && !/Abstract|Base/.test(name))
      obstacles.push({ kind: "skip", countsIf: NEVER, node });
    return { kind: "suite", name, body: field(node, "body"), obstacles };
  }
  if (annotations.some((annotation) => annotation.name.startsWith("Before")))
    return { kind: "hook", name, body: node, obstacles };
  const test = annotations.find((annotation) => TEST.test(annotation.name));
  if ((!test && !isJUnit3Test(node, name)) || modifiers.includes("private") || modifiers.includes("static"))
    return undefined;
  const exception = option(test?.args ?? [], /^expected(Exceptions)?$/);
  const sources = annotations.filter((annotation) => annotation.name.endsWith("Source"));
  const limits = annotations.flatMap(({ name, args }) =>
    name === "Timeout" ? args : (option(args, /^timeout$/i) ?? []),
  );
  return {
    kind: "test",
    name,
    body: node,
    obstacles,
    tables: sources.flatMap((source) => descendants(source.node).filter(isList)),
    settings: limits,
    ...(exception && { throws: [exception] }),
  };
}

/** JUnit 4 puts the message first, JUnit 5 last; both put the expected value before the actual one. */
function argumentOrder(matcher: string, given: Node[]): { matcher: string; args: Node[] } {
  const arity = /Equals|Same|Throws|InstanceOf/.test(matcher) ? 2 : 1;
  const isText = (arg: Node | undefined): boolean =>
    arg !== undefined && descendants(arg, (inner) => inner.type === "argument_list").some(isString);
  const hasLeadingMessage =
    given.length > arity &&
    isText(given[0]) &&
    !(isText(given.at(-1)) && arity === 2) &&
    given.at(-1)?.type !== "lambda_expression";
  const [expected, actual, third] = hasLeadingMessage ? given.slice(1) : given;
  if (!expected || !actual || arity === 1)
    return { matcher, args: hasLeadingMessage ? given.slice(1) : given };
  const isDelta = third && (isNumber(third) || /delta|eps|tolerance/i.test(third.text)) && !isText(third);
  if (isDelta && !/^0(\.0*)?[dfDF]?$/.test(third.text))
    return { matcher: "closeTo", args: [actual, expected, third] };
  return { matcher, args: [actual, expected] };
}

export const java: Language = {
  grammarFor: (path) => (path.endsWith(".java") ? "java" : undefined),
  collects: (path) => /(^|\/)(Test\w*|\w*(Tests?|TestCase|IT))\.java$/.test(path),
  declaration,
  skipsIf(chain, scope: Scope) {
    const { name = "", args = [] } = chain.at(-1) ?? {};
    if (name === "abort" && chain.every((link) => /^(abort|Assumptions)$/.test(link.name))) return ALWAYS;
    if (!chain.some((link) => /^assum(e|ing)[A-Z]/.test(link.name))) return undefined;
    const subject = args.find((arg) => !isString(arg));
    if (!subject || !/^assume(True|False)$/.test(name))
      return not(atom(chain.map((link) => code(link.node)).join()));
    return name === "assumeTrue" ? not(conditionOf(subject, scope)) : conditionOf(subject, scope);
  },
  failure: /^(Assert(ions)?\.)?fail$/,
  argumentOrder,
};
