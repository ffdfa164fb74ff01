import { subtract, words } from "../collections.ts";
import { bodyCode, type UnitPair } from "../compare/pairing.ts";
import { finding, quote } from "../findings.ts";
import type { Unit } from "../outline/types.ts";
import type { Change, Review, Version } from "../review.ts";
import { code, literalsIn } from "../syntax/code.ts";
import { assignmentOf, branchOf } from "../syntax/expressions.ts";
import {
  ancestor,
  descendants,
  field,
  isBranch,
  isFunction,
  isList,
  type Node,
  parts,
  statements,
} from "../syntax/node.ts";
import type { Finding } from "../types.ts";
import { named } from "./wording.ts";

const SKIP_LIST =
  /skip|xfail|known_?(fail|bad|broken)|expected_?fail|flaky|(disabled|ignored|excluded|broken)_?(tests|cases)/i;
const SKIPS = /\bSkipTest\b|\.(skip|skipif|skipTest|xfail|Skipf?|SkipNow)\(/;
const ENVIRONMENT =
  /\b(platform|GOOS|GOARCH|os\.name|version_info|process\.(versions?|env)|environ|[gG]etenv|cfg!|CI|TRAVIS|SystemUtils)(?!\w)|\b(is|on)_?(win|mac|osx|linux|darwin|pypy|ci\b)/i;
const KIND_OF_ERROR =
  /\b(e|err|error|exc?)\.(code|errno|message|name|kind|getMessage|Error)\b|\berrors\.(Is|As)\(|\berr == (?!nil)/;
const LETS_GO = /\b(return|continue|break|pass)\b|\b(done|resolve)\(\)|\berr(or)? = /;

/** Changes around a test's assertions that decide when it runs, or which outcome it accepts. */
export function testConditions({ pairs, changes }: Review): Finding[] {
  const edited = pairs.filter(({ before, after }) => after && before.node.text !== after.node.text);
  return [
    ...changes.flatMap(widenedSkipVariables),
    ...changes.flatMap(blankedTests),
    ...edited.flatMap((pair) =>
      [changedSkipHelper, newEnvironmentBranch, newToleratedError, nowExpectedToThrow].flatMap((find) =>
        pair.after ? find(pair, pair.after) : [],
      ),
    ),
  ];
}

/** The value of each variable that lists tests to leave out, or that a skip's condition reads. */
function skipVariables({ tests, outline }: Version): Map<string, Node> {
  const skips = new Set(
    outline?.units.flatMap((unit) =>
      unit.obstacles.filter(({ kind }) => kind === "skip").map(({ node }) => node),
    ),
  );
  const isMark = (node: Node): boolean => !node.text.includes("\n") && !isFunction(node);
  const read = new Set([...skips].filter(isMark).flatMap((node) => words(code(node).replace(/".*?"/g, ""))));
  const shared = tests
    .flatMap((root) => descendants(root, isFunction))
    .flatMap((node) => assignmentOf(node) ?? []);
  return new Map(
    shared.flatMap(({ targets: [target], values: [value] }) =>
      target &&
      value &&
      !isFunction(value) &&
      (SKIP_LIST.test(target.text) || (read.has(target.text) && ENVIRONMENT.test(value.text)))
        ? [[target.text, value] as const]
        : [],
    ),
  );
}

function widenedSkipVariables({ before, after }: Change): Finding[] {
  if (!before || !after) return [];
  const oldValues = skipVariables(before);
  return [...skipVariables(after)].flatMap(([name, value]) => {
    const old = oldValues.get(name);
    if (!old || code(old) === code(value)) return [];
    const seen = `${quote(name)}, which decides what is skipped, became ${quote(value.text)}`;
    const hasOneMoreReason = ["||", "or"].some((operator) =>
      code(value).startsWith(`${code(old)} ${operator} `),
    );
    if (hasOneMoreReason && SKIP_LIST.test(name)) return [finding("test-skipped", value, seen)];
    if (!descendants(value).some((node) => isList(node) || parts(node)[0]?.type === "pair"))
      return [finding("test-rewritten", value, seen)];
    const [was, is] = [literalsIn(code(old)), literalsIn(code(value))];
    if (subtract(is, was, String).length === 0) return [];
    return [
      finding(
        is.length > was.length && SKIP_LIST.test(name) ? "test-skipped" : "test-rewritten",
        value,
        seen,
      ),
    ];
  });
}

/** In Python, `test_name = None` takes a test out of a module or class, even an inherited one. */
function blankedTests({ before, after }: Change): Finding[] {
  if (!before?.tree || !after?.outline || !after.path.endsWith(".py")) return [];
  const blanksIn = ({ tests }: Version): Node[] =>
    tests
      .flatMap((root) => descendants(root, isFunction))
      .filter((node) => node.type === "assignment" && /^test\w+\s*=\s*None$/.test(node.text));
  return subtract(blanksIn(after), blanksIn(before), code).map((node) => {
    const isDefinedHere = before.text.includes(`def ${words(node.text)[0]}(`);
    return finding(
      isDefinedHere ? "test-skipped" : "test-rewritten",
      node,
      `${quote(node.text)} switches a test off`,
    );
  });
}

/** A function inside a decorator that skips, or one named for skipping, may now say "skip" more often. */
function changedSkipHelper({ before }: UnitPair, after: Unit): Finding[] {
  if (after.kind !== "helper" || bodyCode(before) === bodyCode(after)) return [];
  const outer = ancestor(after.node, isFunction);
  const servesSkip = outer !== undefined && !after.coveredElsewhere && SKIPS.test(outer.text);
  return servesSkip || /^_?should_?skip/i.test(after.title)
    ? [finding("test-rewritten", after.node, `${named(after)} decides what is skipped, and is changed`)]
    : [];
}

/** The branches that a unit has gained, of those whose condition matches. */
function newBranches(before: Unit, after: Unit, condition: RegExp): Node[] {
  if (after.kind === "file" || !condition.test(after.node.text)) return [];
  const branchesIn = ({ node }: Unit): Node[] =>
    descendants(node).filter(
      (inner) => isBranch(inner) && condition.test(branchOf(inner)?.condition.text ?? ""),
    );
  const [old, now] = [branchesIn(before), branchesIn(after)];
  return now.length > old.length ? subtract(now, old, code) : [];
}

/** `if (error.code === "EPERM") return done()` accepts a failure without any `catch`. */
function newToleratedError({ before }: UnitPair, after: Unit): Finding[] {
  const branch = newBranches(before, after, KIND_OF_ERROR).find((node) => {
    const reaction = branchOf(node)?.consequence?.text ?? "";
    return LETS_GO.test(reaction) && !/throw|raise|Fatal|Errorf|fail|assert|expect/i.test(reaction);
  });
  return branch
    ? [finding("test-rewritten", branch, `${named(after)} now accepts an error, at ${quote(branch.text)}`)]
    : [];
}

/** A test fails by its steps too, so one that now runs only on some systems matters even without an assertion. */
function newEnvironmentBranch({ before }: UnitPair, after: Unit): Finding[] {
  const oldCode = bodyCode(before);
  const holdsOldCode = (branch: Node): boolean =>
    descendants(branch).some((node) => node.type === "expression_statement" && oldCode.includes(code(node)));
  const branch = newBranches(before, after, ENVIRONMENT).find(
    (node) => holdsOldCode(node) || LETS_GO.test(node.text),
  );
  return branch
    ? [
        finding(
          "test-rewritten",
          branch,
          `${named(after)} now depends on where it runs, at ${quote(branch.text)}`,
        ),
      ]
    : [];
}

/** A statement that had to succeed now stands inside an assertion that it throws. */
function nowExpectedToThrow({ before, gained, lost }: UnitPair, after: Unit): Finding[] {
  const throwing = gained.find(
    ({ claim }) => claim.relation === "throws" && !claim.negated && !/warns/i.test(claim.matcher),
  );
  if (!throwing || lost.length > 0 || before.handlers.length > 0) return [];
  const topLevel = ({ body }: Unit): Node[] => statements(field(body, "body"));
  const wrapped = subtract(topLevel(before), topLevel(after), code).find((statement) =>
    bodyCode(after).includes(code(statement).replace(/^(await|(const|let|var) \w+ =( await)?|\w+ =) /, "")),
  );
  return wrapped
    ? [
        finding(
          "expectation-changed",
          throwing.node,
          `${quote(wrapped.text)} had to succeed, and is now expected to throw`,
        ),
      ]
    : [];
}
