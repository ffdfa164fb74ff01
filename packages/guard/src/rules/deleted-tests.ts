import { literalsOf } from "../claims/claim.ts";
import { subtract } from "../collections.ts";
import { bodyCode, type UnitPair } from "../compare/pairing.ts";
import { finding, quote } from "../findings.ts";
import type { Check, Unit } from "../outline/types.ts";
import type { Change, Review } from "../review.ts";
import { code, literalsIn } from "../syntax/code.ts";
import { descendants, isCall } from "../syntax/node.ts";
import type { Finding } from "../types.ts";
import { macroHolding, newMacroUses } from "./rust-macros.ts";
import { named } from "./wording.ts";

/** Tests, and cases of table-driven tests, that are gone or that the runner no longer finds. */
export function deletedTests(review: Review): Finding[] {
  const survivors = review.pairs.flatMap((pair) => pair.after ?? []);
  const identity = (unit: Unit): string => [unit.node.path, ...unit.suites, bodyCode(unit)].join("\n");
  const stillThere = new Set(
    survivors
      .filter((unit) => unit.kind === "test" && unit.body && unit.obstacles.length === 0)
      .map(identity),
  );
  const gone = review.pairs.filter(
    ({ before, after }) => !after && before.kind === "test" && !stillThere.has(identity(before)),
  );
  return [...judgeGone(gone, review), ...droppedCases(review), ...review.changes.flatMap(uncollected)];
}

function judgeGone(gone: UnitPair[], review: Review): Finding[] {
  if (gone.length === 0) return [];
  const tabled = literalsOfNewCases(review);
  const macros = newMacroUses(review.changes).filter((use) => use.text.includes("test ]"));
  const arrived = newCallsInTests(review);
  return gone.filter(isRealLoss).map((pair) => {
    const { before } = pair;
    const missing = missingChecks(pair);
    const rewritten = (how: string): Finding =>
      finding("test-rewritten", before.node, `${named(before)} is gone, and ${how}`);
    const values = missing.flatMap(({ claim }) => literalsOf(claim));
    if (values.length > 0 && values.every((value) => tabled.has(value)))
      return rewritten("its values now stand in a table of cases");
    if (macroHolding(missing, before, macros)) return rewritten("seems to have moved into a macro");
    const calls = callsIn(before);
    if (missing.length === 0 && calls.length > 0 && calls.every((call) => arrived.has(call)))
      return rewritten("another test now makes its calls");
    return finding(
      "test-deleted",
      before.node,
      `${named(before)} is deleted, or changed so that the runner does not find it`,
    );
  });
}

function missingChecks({ lost }: UnitPair): Check[] {
  return lost.filter((check) => !check.implicit && check.claim.relation !== "count");
}

/** False for a test that never ran, that did nothing, or whose assertions all live on elsewhere. */
function isRealLoss(pair: UnitPair): boolean {
  const { before, checks } = pair;
  const neverRan = before.obstacles.some(({ countsIf }) => "any" in countsIf && countsIf.any.length === 0);
  const isEmpty = /^\{ (pass |done \( \) )?\}$/.test(bodyCode(before));
  const hasMoved = missingChecks(pair).length === 0 && (checks.length > 0 || before.coveredElsewhere);
  return !neverRan && !isEmpty && !hasMoved;
}

function callsIn({ body }: Unit): string[] {
  return body ? descendants(body).filter(isCall).map(code) : [];
}

function newCallsInTests({ pairs, added }: Review): Set<string> {
  const runs = (unit: Unit): boolean => unit.kind === "test" && unit.obstacles.length === 0;
  const inOldTests = pairs.flatMap(({ before, after }) =>
    after && runs(after) && after.node.text !== before.node.text
      ? subtract(callsIn(after), callsIn(before), String)
      : [],
  );
  return new Set([...inOldTests, ...added.filter(runs).flatMap(callsIn)]);
}

/** The values in tests that gained rows, or that are new and have some. */
function literalsOfNewCases({ pairs, added }: Review): Set<string> {
  const grown = pairs.flatMap(({ before, after }) =>
    after && after.cases.length > before.cases.length ? [after] : [],
  );
  const running = added.filter(
    (unit) =>
      unit.obstacles.length === 0 && (unit.cases.length > 0 || /Source\b|\.each\b/.test(unit.node.text)),
  );
  return new Set(
    [...grown, ...running].flatMap((unit) =>
      [unit.node, ...unit.cases].flatMap((node) => literalsIn(code(node))),
    ),
  );
}

function droppedCases({ pairs, added }: Review): Finding[] {
  const elsewhere = new Set(
    added.flatMap((unit) => [...unit.cases.map(code), ...literalsIn(bodyCode(unit))]),
  );
  return pairs.flatMap(({ before, after }) => {
    if (!after || after.cases.length === 0 || after.cases.length >= before.cases.length) return [];
    const isKeptElsewhere = (row: string): boolean =>
      elsewhere.has(row) ||
      (literalsIn(row).length > 0 && literalsIn(row).every((value) => elsewhere.has(value)));
    const remaining = new Set(after.cases.map(code));
    const dropped = before.cases.find((row) => !remaining.has(code(row)) && !isKeptElsewhere(code(row)));
    if (!dropped) return [];
    const isRewritten =
      subtract(after.cases, before.cases, code).length > 0 &&
      !before.cases.some((row) => remaining.has(code(row)));
    const seen = `${named(after)} no longer runs the case ${quote(dropped.text)}`;
    return [finding(isRewritten ? "test-input-changed" : "test-deleted", after.cases[0] ?? after.node, seen)];
  });
}

function uncollected({ before, after }: Change): Finding[] {
  if (!before || !after?.outline?.units.some((unit) => unit.kind === "test")) return [];
  const suffix = /[._](test|spec)\.\w+$/;
  const lostSuffix =
    suffix.test(before.path) &&
    !suffix.test(after.path) &&
    !/(^|\/)(test[-_][^/]*$|__tests__\/)/.test(after.path);
  if (!before.language?.collects(before.path) || (after.language?.collects(after.path) && !lostSuffix))
    return [];
  return [
    finding(
      "test-deleted",
      { path: after.path, line: 1 },
      `The tests of ${quote(before.path)} moved to a name that runners do not collect`,
    ),
  ];
}
