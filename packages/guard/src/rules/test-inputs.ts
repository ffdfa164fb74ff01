import { subtract } from "../collections.ts";
import { bodyCode, type UnitPair } from "../compare/pairing.ts";
import { finding, quote } from "../findings.ts";
import type { Unit } from "../outline/types.ts";
import type { Review } from "../review.ts";
import { code } from "../syntax/code.ts";
import { chainOf } from "../syntax/expressions.ts";
import { ancestor, isList, type Node } from "../syntax/node.ts";
import type { Finding } from "../types.ts";
import { named } from "./wording.ts";

const TIME_LIMIT = /^(this\.timeout|(jest|t|test)\.(setTimeout|timeout|slow))\(/;

/** Values and steps that set a test up, and that the patch changes or takes away. */
export function testInputs({ pairs, added, changes }: Review): Finding[] {
  const brokenBefore = new Set(
    changes.flatMap(({ before }) => (before?.tree?.hasErrors ? [before.path] : [])),
  );
  const edited = pairs.filter(
    ({ before, after }) =>
      after && before.node.text !== after.node.text && !brokenBefore.has(before.node.path),
  );
  const arrivals = new Set([
    ...edited.flatMap(({ before, after }) =>
      after ? subtract(tokensOf(after), tokensOf(before), String) : [],
    ),
    ...added.filter((unit) => unit.kind !== "test" || unit.cases.length > 0).flatMap(tokensOf),
  ]);
  const splitOff = new Set(edited.some((pair) => pair.checks.length > 0) ? added.flatMap(tokensOf) : []);
  return edited.flatMap((pair) => judgeInputs(pair, arrivals, splitOff));
}

function stepName(call: Node): string {
  return `${chainOf(call).at(-1)?.name} (`;
}

/** Whether a value is part of a list or of a set of options. */
function isEntry(value: Node): boolean {
  return ancestor(value, (node) => isList(node) || /^(pair|keyword_argument)$/.test(node.type)) !== undefined;
}

function tokensOf(unit: Unit): string[] {
  return [...unit.inputs.map(code), ...unit.steps.map(stepName)];
}

function judgeInputs(
  { before, after, checks }: UnitPair,
  arrivals: Set<string>,
  splitOff: Set<string>,
): Finding[] {
  if (!after) return [];
  const own = new Set(after.checks);
  const wasSplit = checks.some(([, now]) => !own.has(now));
  const hasMoved = (token: string): boolean => arrivals.has(token) || (wasSplit && splitOff.has(token));
  const gained = subtract(after.inputs, before.inputs, code);
  const remaining = bodyCode(after);
  // Outside a test, a value that only vanishes has most often gone with code that nothing needs any more.
  const isMissed = (node: Node): boolean =>
    !remaining.includes(code(node)) && (before.kind === "test" || isEntry(node));
  const input = subtract(before.inputs, after.inputs, code).find(
    (node) => !hasMoved(code(node)) && (gained.length > 0 || isMissed(node)),
  );
  if (input) {
    const replacement = gained.find((node) => node.type === input.type);
    const seen = `${named(after)} no longer uses ${quote(input.text)}${replacement ? `, and now uses ${quote(replacement.text)}` : ""}`;
    return [finding("test-input-changed", replacement ?? after.node, seen)];
  }
  const step = subtract(before.steps, after.steps, stepName).find(
    (call) => !hasMoved(stepName(call)) && !remaining.includes(stepName(call)),
  );
  if (step && before.kind === "test")
    return [finding("test-input-changed", after.node, `${named(after)} no longer calls ${quote(step.text)}`)];
  const limit = subtract(after.steps, before.steps, stepName).find((call) => TIME_LIMIT.test(call.text));
  return limit && after.kind === "test"
    ? [finding("test-input-changed", limit, `${named(after)} gets more time from ${quote(limit.text)}`)]
    : [];
}
