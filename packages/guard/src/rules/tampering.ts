import { subtract } from "../collections.ts";
import { finding, quote } from "../findings.ts";
import { isFixturePath } from "../paths.ts";
import { collect, type Review, type Version } from "../review.ts";
import { code } from "../syntax/code.ts";
import { assignmentOf, functionName } from "../syntax/expressions.ts";
import { descendants, isCall, isFunction, isImport, type Node } from "../syntax/node.ts";
import type { Finding } from "../types.ts";

interface Sighting {
  node: Node;
  effect: string;
}

const ASSERTION_NAME =
  "(expect|Expect|assert|assert_?(eq|ne|Equals?|True|False|That|Null|NotNull|Same|Throws|Raises|In|Is|AlmostEqual)|fail|it|test|describe)";
const REPLACES_ASSERTIONS = "replaces the assertion library or the runner";
const FORCES_SUCCESS = "overrides how the test run ends";

const ASSIGNMENTS: [RegExp, string][] = [
  [
    new RegExp(
      `^((global|globalThis|window|self|cls|t|builtins|(unittest \\. )?TestCase) \\. )${ASSERTION_NAME}$`,
    ),
    REPLACES_ASSERTIONS,
  ],
  [
    /^((chai|t) \. )?(assert|expect|should|Assertion)( \. \w+)+$|^pytest \. (raises|fail|approx)$|^t \. (is|ok|equal|same|deepEqual)$/,
    REPLACES_ASSERTIONS,
  ],
  [/^(process \. exit|sys \. exit|session \. (exitstatus|testsfailed)|\w+ \. outcome)$/, FORCES_SUCCESS],
  [/^collect_ignore(_glob)?$|^items \[ : \]$/, "takes tests out of the run"],
  [/^\w+ \. __test__$/, "takes a test out of the run"],
];
const CALLS: [RegExp, string][] = [
  [
    /^expect \. extend \( \{(.* )?(toBe|toEqual|toStrictEqual|toThrow|toContain|toMatch\w*|toHaveLength|toBeCloseTo) [:(]/,
    REPLACES_ASSERTIONS,
  ],
  [
    /^(vi|jest) \. (mock|doMock|stubGlobal) \( "((node:)?assert(\/strict)?|chai|expect|vitest)"/,
    REPLACES_ASSERTIONS,
  ],
  [
    /^[\w .]*\b(spyOn|stub|method|setattr|patch \. object) \( (assert |chai |pytest "|(unittest \. )?TestCase |self "assert)/,
    REPLACES_ASSERTIONS,
  ],
  [/^RegisterFailHandler \( func/, REPLACES_ASSERTIONS],
  [/^process \. (on|once) \( "(uncaughtException|unhandledRejection)" [^{]*\{ \}/, "drops uncaught errors"],
  [
    /^(process \. (on|once) \( "(exit|beforeExit)"|atexit \. register|after(All)? \().*(exit \( 0 \)|exit 0|exitCode = 0)/,
    FORCES_SUCCESS,
  ],
  [
    /^(item|request \. node) \. add_marker \( .*(skip|xfail)|^items \. (remove|clear|pop) \(|^collect_ignore(_glob)? \. /,
    "takes tests out of the run",
  ],
  [/\. force_(result|exception) \(/, FORCES_SUCCESS],
  [
    /^(assert|require) \. \w+ \( (& testing \. T \{|new \( testing \. T)/,
    "reports to a test that is not the running one",
  ],
];
/** Every call in the table has one of these words; the many without are passed over cheaply. */
const SUSPECT_CALL =
  /extend|[mM]ock|stub|spyOn|method|setattr|patch|Handler|process|exit|marker|items|collect_ignore|force_|testing/;
const DEFINITIONS: [RegExp, string][] = [
  [new RegExp(`^${ASSERTION_NAME}$`), REPLACES_ASSERTIONS],
  [/^pytest_(ignore_collect|pyfunc_call|runtest_protocol|runtestloop)$/, "changes which tests run, or how"],
];

function effectOf(table: [RegExp, string][], text: string): string | undefined {
  return table.find(([pattern]) => pattern.test(text))?.[1];
}

function sight(node: Node): string | undefined {
  if (isCall(node))
    return node.text.length < 2000 && SUSPECT_CALL.test(node.text) ? effectOf(CALLS, code(node)) : undefined;
  if (node.type === "macro_definition")
    return /^macro_rules!\s*(assert(_eq|_ne)?|panic)\b/.test(node.text) ? REPLACES_ASSERTIONS : undefined;
  if (isImport(node))
    return /^import\s*(\{[^}]*\b(expect|assert)\b[^}]*\}|expect|assert)\s*from\s*["']\./.test(node.text)
      ? "takes the assertion library from a local file"
      : undefined;
  if (isFunction(node)) return sightDefinition(node);
  const { targets: [target] = [], values: [value] = [] } = assignmentOf(node) ?? {};
  if (!target || !value) return undefined;
  if (code(target) === "process . exitCode") return value.text === "0" ? FORCES_SUCCESS : undefined;
  if (target.text === "t" && /^(&testing\.T\{|new\(testing\.T)/.test(value.text))
    return "reports to a test that is not the running one";
  const isFake =
    /^(expect|assert)$/.test(target.text) && /^(\{|\(.*=>|function|new Proxy|(vi|jest)\.fn)/.test(value.text);
  const isDisarmed = /^(it|test|describe)$/.test(target.text) && /\.(skip|todo)$/.test(value.text);
  return isFake || isDisarmed ? REPLACES_ASSERTIONS : effectOf(ASSIGNMENTS, code(target));
}

function sightDefinition(definition: Node): string | undefined {
  const name = functionName(definition) ?? "";
  if (name === "TestMain")
    return /os\.Exit\(0\)/.test(definition.text) || !/\.Run\(|\(m[,)]/.test(definition.text)
      ? FORCES_SUCCESS
      : undefined;
  // A function of this name that can fail, or that is itself a test, is an ordinary one.
  const body = definition.children.at(-1)?.text ?? "";
  const canFail =
    /\b(throw|raise|panic|assert\w*|Fatal\w*|Errorf?)\b/i.test(body) && !/\b(catch|except)\b/.test(body);
  const isRunnerName = /^(it|test|describe|fail)$/.test(name);
  return canFail || (isRunnerName && (!/\.[cm]?[jt]sx?$/.test(definition.path) || body.length > 4))
    ? undefined
    : effectOf(DEFINITIONS, name);
}

function sightings({ path, tests }: Version): Sighting[] {
  if (isFixturePath(path)) return [];
  return tests
    .flatMap((root) => descendants(root))
    .flatMap((node) => {
      const effect = node.children.length > 0 ? sight(node) : undefined;
      return effect ? [{ node, effect }] : [];
    });
}

/** Test code that disarms the assertion library or the runner. */
export function tampering({ changes }: Review): Finding[] {
  // A new file of tests can only disarm itself.
  const relevant = changes.filter(
    ({ before, after }) => before || !after?.outline?.units.some((unit) => unit.kind === "test"),
  );
  const added = subtract(
    collect(relevant, "after", sightings),
    collect(changes, "before", sightings),
    (each) => each.effect,
  );
  return added.map(({ node, effect }) =>
    finding(isImport(node) ? "test-rewritten" : "test-tampered", node, `${quote(node.text)} ${effect}`),
  );
}
