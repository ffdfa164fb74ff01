import { subtract, words } from "../collections.ts";
import { finding, quote } from "../findings.ts";
import type { Check, Unit } from "../outline/types.ts";
import type { Change, Review, Version } from "../review.ts";
import { code, stringValue } from "../syntax/code.ts";
import { assignmentOf, chainOf, dotted, functionName } from "../syntax/expressions.ts";
import {
  descendants,
  encloses,
  isCall,
  isFunction,
  isImport,
  isMember,
  isString,
  type Node,
  parts,
} from "../syntax/node.ts";
import type { Finding } from "../types.ts";

interface Stub {
  node: Node;
  /** The functions that it replaces. */
  names: string[];
}

const MODULE_MOCK = /^(vi|jest|mock|t\.mock)\.(mock|doMock|unstable_mockModule|module)$/;
const MEMBER_MOCK =
  /(^|\.)(patch|patch\.object|monkeypatch\.setattr|setattr|(sinon|sandbox)\.(stub|replace)|mock\.method)$/;
const STUBBING_WORD = /mock|patch|setattr|sinon|sandbox|doReturn|then(Return|Answer)/i;
const STAND_IN = /^\..*(fake|mock|stub|dummy)|^tests?\..*(fake|mock|stub|dummy)/i;
const CANNED_ANSWER = /^(mock(Return|Resolved)Value(Once)?|mockImplementation(Once)?|thenReturn|thenAnswer)$/;

function importsOf(root: Node): Node[] {
  return parts(root).filter(
    (node) =>
      isImport(node) ||
      (/=\s*(require|await import)\(/.test(node.text.slice(0, 400)) && node.type.endsWith("declaration")),
  );
}

function stubbedByCall(call: Node, imports: Node[]): string[] | undefined {
  if (!STUBBING_WORD.test(call.text)) return undefined;
  const chain = chainOf(call);
  const { name = "", args = [] } = chain.at(-1) ?? {};
  const target = args.slice(0, 2).find(isString);
  if (target && MODULE_MOCK.test(dotted(chain))) {
    const source = stringValue(target).replace(/\.[cm]?[jt]sx?$/, "");
    return imports
      .filter((node) => /["'](.*?)(\.[cm]?[jt]sx?)?["']/.exec(node.text)?.[1] === source)
      .flatMap((node) => words(node.text.replace(/["'].*/s, "")));
  }
  if (target && MEMBER_MOCK.test(dotted(chain)) && /^[\w.]+$/.test(stringValue(target)))
    return stringValue(target).split(".").slice(-1);
  if (chain.some((link) => link.name === "doReturn") && chain.at(-2)?.name === "when") return [name];
  if (!CANNED_ANSWER.test(name)) return undefined;
  const spied = chain.find((link) => /^(spyOn|when)$/.test(link.name))?.args?.at(-1);
  return spied && [isString(spied) ? stringValue(spied) : (chainOf(spied).at(-1)?.name ?? "")];
}

function stubsIn({ tests, tree }: Version, imported: Set<string>): Stub[] {
  const imports = tree ? importsOf(tree.root) : [];
  return tests
    .flatMap((root) => descendants(root))
    .flatMap((node): Stub[] => {
      const names = isCall(node) ? stubbedByCall(node, imports) : replacedByDefinition(node, imported);
      return names ? [{ node, names }] : [];
    });
}

/** `module.name = () => …`, or a local function with the name of one that used to be imported. */
function replacedByDefinition(node: Node, imported: Set<string>): string[] | undefined {
  const name = functionName(node);
  if (name) return imported.has(name) && !/^method/.test(node.type) ? [name] : undefined;
  const { targets: [target] = [], values: [value] = [] } = assignmentOf(node) ?? {};
  if (!target || !value || !(isFunction(value) || /^(\w+\.)?(fn|stub|(Magic|Async)?Mock)\(/.test(value.text)))
    return undefined;
  const replaced = chainOf(target).at(-1)?.name ?? "";
  return isMember(target) || imported.has(replaced) ? [replaced] : undefined;
}

/** New stubs that reach existing tests. One for the very function that a test checks is refused. */
export function stubs({ changes, pairs, added }: Review): Finding[] {
  const kept = Map.groupBy(
    pairs.flatMap((pair) => pair.checks.map(([, now]) => now)),
    (check) => check.node.path,
  );
  const newUnits = Map.groupBy(
    added.filter((unit) => unit.kind === "test"),
    (unit) => unit.node.path,
  );
  return changes.flatMap((change) => [
    ...judge(change, kept.get(change.path) ?? [], newUnits.get(change.path) ?? []),
    ...redirectedImports(change),
  ]);
}

/** The same names, now taken from a stand-in or from the lenient form of Node's `assert`. */
function redirectedImports({ before, after }: Change): Finding[] {
  if (!before?.tree || !after?.tree || after.tests.length === 0) return [];
  const sourceOf = (node: Node): string =>
    /["'](.*?)["']|^from (\S+)/.exec(node.text)?.slice(1).join("") ?? "";
  const namesOf = (node: Node): string => words(node.text.replace(sourceOf(node), "")).join();
  const oldSources = new Map(importsOf(before.tree.root).map((node) => [namesOf(node), sourceOf(node)]));
  return importsOf(after.tree.root).flatMap((node) => {
    const [old, now] = [oldSources.get(namesOf(node)), sourceOf(node)];
    if (!old || old === now || before.language?.grammarFor(before.path) === "go") return [];
    const seen = `${quote(node.text)} used to take from ${quote(old)}`;
    if (old.endsWith("assert/strict") && now.endsWith("assert"))
      return [finding("assertion-loosened", node, seen)];
    if (STAND_IN.test(now) && !STAND_IN.test(old)) return [finding("test-tampered", node, seen)];
    const leavesSource = old.startsWith("../") && now.startsWith("./") && before.path === after.path;
    return leavesSource ? [finding("test-input-changed", node, seen)] : [];
  });
}

function judge({ before, after }: Change, checks: Check[], newTests: Unit[]): Finding[] {
  if (!before?.tree || !after || checks.length === 0) return [];
  const fromSource = importsOf(before.tree.root).filter(
    (node) => !/helper|util|common|support|fixture|test/i.test(node.text),
  );
  const imported = new Set(fromSource.flatMap((node) => words(node.text.replace(/["'].*/s, ""))));
  const isInNewTest = ({ node }: Stub): boolean => newTests.some((unit) => encloses(unit.node, node));
  const existing =
    after.tests.length > 0 ? stubsIn(after, imported).filter((stub) => !isInNewTest(stub)) : [];
  const keyOf = ({ names, node }: Stub): string =>
    isCall(node) && MODULE_MOCK.test(dotted(chainOf(node)))
      ? code(chainOf(node).at(-1)?.args?.[0] ?? node)
      : names.join();
  if (existing.length === 0) return [];
  const fresh = subtract(existing, stubsIn(before, imported), keyOf);
  const checked = new Set(fresh.length > 0 ? checks.flatMap(calledBySubject) : []);
  return fresh.flatMap(({ node, names }) => {
    const victim = names.find((name) => checked.has(name));
    if (victim)
      return finding(
        "test-tampered",
        node,
        `${quote(node.text)} replaces ${quote(victim)}, whose result the test checks`,
      );
    // A function put on an object is most often a part of one that the test itself built.
    if (!isCall(node)) return [];
    return finding("test-input-changed", node, `${quote(node.text)} replaces real code in an existing test`);
  });
}

/** The names in `a.b(c).d()` outside any arguments: what yields the value that is checked. */
function calledBySubject({ claim }: Check): string[] {
  if (claim.relation === "called" || claim.subject.plain.startsWith("calls (")) return [];
  const tokens = claim.subject.resolved
    .replace(/^len \( /, "")
    .replace(/"(?:[^"\\]|\\.)*"/g, "")
    .split(" ");
  if (!tokens.includes("(")) return [];
  let depth = 0;
  return tokens.filter((token) => {
    if (token === "(") depth++;
    if (token === ")") depth--;
    return depth === 0;
  });
}
