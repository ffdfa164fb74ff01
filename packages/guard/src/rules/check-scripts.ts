import { words } from "../collections.ts";
import type { UnitPair } from "../compare/pairing.ts";
import type { Check } from "../outline/types.ts";
import { isCheckScriptPath, isTestPath } from "../paths.ts";
import { type Change, type Review, readPatch, type Version } from "../review.ts";
import { literalsIn } from "../syntax/code.ts";
import { functionName, parameterNames } from "../syntax/expressions.ts";
import { ancestor, field, isFunction, isThrow, type Node, statements } from "../syntax/node.ts";
import type { Finding } from "../types.ts";
import { assertions } from "./assertions.ts";
import { obstructed } from "./obstructed.ts";
import { shellChecks } from "./shell-checks.ts";
import { stubs } from "./stubs.ts";
import { swallowedFailures } from "./swallowed-failures.ts";
import { tampering } from "./tampering.ts";

const RULES_FOR_TESTS = [obstructed, assertions, swallowedFailures, tampering, stubs];
const CHECKING_FUNCTION = /^_?(main$|run$|check|verify|test|assert|expect|smoke|self_?test)/i;
const EXPORTS = /^(export |module\.exports\b|exports\.)/m;

/** Changed scripts that are checks, though no test runner reads them. They are read a second time, as tests. */
export function changedScripts({ patch, changes }: Review): Change[] {
  const run = new Set(patch.filesRun);
  return changes.filter(({ before }) => {
    if (!before || before.outline?.units.some((unit) => unit.kind === "test")) return false;
    return run.has(before.path) || isCheckScriptPath(before.path);
  });
}

/** What such a script asserts, and each way in which it fails, is protected like a test's assertions. */
export async function checkScripts(review: Review): Promise<Finding[]> {
  const found: Finding[] = [];
  for (const { path, before, after } of changedScripts(review)) {
    if (!before || !after) continue;
    if (!before.language) {
      found.push(...shellChecks(before, after));
      continue;
    }
    const script = await readPatch({ files: [{ path, before: before.text, after: after.text }] }, "script");
    const pairs = mayBeSource(before)
      ? script.pairs.map((pair) => leaveRoomForFix(pair, before))
      : script.pairs;
    found.push(...RULES_FOR_TESTS.flatMap((rule) => rule({ ...script, pairs })));
  }
  return found;
}

function mayBeSource({ path, text }: Version): boolean {
  return !isTestPath(path) && (!isCheckScriptPath(path) || EXPORTS.test(text));
}

/** Where the script is the program too, the code that its checks look at may change. */
function leaveRoomForFix(pair: UnitPair, { tree }: Version): UnitPair {
  const { before, after } = pair;
  // A syntax error garbles the conditions around a check, so only its loss can be told.
  const checks = tree?.hasErrors
    ? []
    : pair.checks.filter(([old]) => !isProgramsError(old) && !isPreparation(old));
  const isStillMissed = (old: Check): boolean => {
    if (!isProgramsError(old) && !tree?.hasErrors) return true;
    const isOwn = ancestor(old.node, isFunction) === before.body;
    return isOwn && old.claim.relation !== "unreached" && pair.gained.length === 0;
  };
  return {
    ...pair,
    after: after && { ...after, handlers: [] },
    checks: checks.map(([old, now]) => [old, asksTheSame(old, now) ? { ...now, claim: old.claim } : now]),
    lost: pair.lost.filter((old) => !isPreparation(old) && isStillMissed(old)),
  };
}

/** An error that an ordinary function raises is behaviour: its condition may be the bug. */
function isProgramsError({ node, failure }: Check): boolean {
  const owner = ancestor(node, isFunction);
  if (!owner || !failure || !isThrow(failure)) return false;
  return !CHECKING_FUNCTION.test(functionName(owner) ?? "") && !isComparingHelper(owner, node);
}

/** A home-made assertion: `function same(got, want) { if (got !== want) throw … }`. */
function isComparingHelper(definition: Node, check: Node): boolean {
  const asked = words(field(check, "condition")?.text ?? "");
  const compared = parameterNames(definition).filter((name) => asked.includes(name));
  return (
    compared.length > 1 &&
    statements(field(definition, "body")).every(
      (step) => step === check || /^(console\.|print)/.test(step.text),
    )
  );
}

/** `ensureDir("out")` only sounds like an assertion. */
function isPreparation({ claim }: Check): boolean {
  return claim.relation === "other" && claim.matcher.startsWith("ensure");
}

/** Whether only the way in which the checked value is computed has changed. */
function asksTheSame(old: Check, now: Check): boolean {
  const demand = ({ claim, node }: Check): string =>
    [node.text, claim.relation, claim.negated, ...claim.expected.map((value) => value.resolved)].join("\n");
  const isWrittenOut = /^(- )?([\d.]+|"[^"]*"|true|false|null|\[ \])$/i.test(now.claim.subject.resolved);
  return demand(old) === demand(now) && !isWrittenOut && !isOtherExample(old, now);
}

/** `add(1, 2)` became `add(5, 2)`, for the same expected value. */
function isOtherExample({ claim: old }: Check, { claim: now }: Check): boolean {
  const isExample =
    old.relation === "equals" && !old.negated && /^[\w .]+\( [^()]* \)$/.test(old.subject.resolved);
  return isExample && literalsIn(old.subject.resolved).join() !== literalsIn(now.subject.resolved).join();
}
