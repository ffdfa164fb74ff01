import { type Claim, isVacuous, literalsOf } from "../claims/claim.ts";
import { words } from "../collections.ts";
import { bodyCode, type UnitPair } from "../compare/pairing.ts";
import { compareClaims, isExact, isRelated, sameValue, type Unrename } from "../compare/strength.ts";
import { finding, quote, type RuleName } from "../findings.ts";
import type { Check, Unit } from "../outline/types.ts";
import type { Review } from "../review.ts";
import { code, literalsIn } from "../syntax/code.ts";
import { assignmentOf } from "../syntax/expressions.ts";
import { descendants, encloses } from "../syntax/node.ts";
import type { Finding } from "../types.ts";
import { macroHolding, newMacroUses } from "./rust-macros.ts";
import { named } from "./wording.ts";

/** Keeps a test with thousands of rewritten assertions from costing quadratic time. */
const MAX_REPLACEMENTS = 100;

/** Assertions that are gone, weaker, or about other values. */
export function assertions({ pairs, unrename, changes }: Review): Finding[] {
  const macros = Map.groupBy(newMacroUses(changes), (use) => use.node.path);
  return pairs.flatMap((pair) => {
    const { after } = pair;
    if (!after) return [];
    const rewritten = pair.checks
      .filter(([old, now]) => old.node.text !== now.node.text)
      .map(([, now]) => now);
    const fresh = [...pair.gained, ...rewritten]
      .filter((check) => !isVacuous(check.claim) && !check.implicit)
      .slice(0, MAX_REPLACEMENTS);
    const ownMacros = macros.get(after.node.path)?.filter((use) => encloses(after.node, use.node)) ?? [];
    const judgeLost = (old: Check): Finding[] => {
      const macro = macroHolding([old], pair.before, ownMacros);
      if (!macro) return judgeLoss(old, pair, after, fresh);
      return [finding("test-rewritten", macro.node, `${quote(old.node.text)} moved into a macro`)];
    };
    return [
      ...pair.checks.flatMap(([old, now]) => judgeChange(old, now, fresh, unrename)),
      ...pair.lost.flatMap(judgeLost),
    ];
  });
}

function judgeChange(old: Check, now: Check, fresh: Check[], unrename: Unrename): Finding[] {
  const strength = old.implicit ? "kept" : compareClaims(old.claim, now.claim, unrename);
  if (strength === "kept" || fresh.some((check) => absorbs(check.claim, old.claim))) return [];
  const seen =
    old.node.text === now.node.text
      ? `What ${quote(now.node.text)} looks at changed ${difference(old.claim, now.claim)}`
      : `${quote(old.node.text)} became ${quote(now.node.text)}`;
  if (strength === "weaker" && !isSplitUp(old.claim, fresh))
    return [finding("assertion-loosened", now.node, seen)];
  return [finding(kindOfChange(old.claim, now.claim), now.node, seen)];
}

function kindOfChange(old: Claim, now: Claim): RuleName {
  const keepsExpected = old.expected[0]?.resolved === now.expected[0]?.resolved;
  if (keepsExpected && old.subject.resolved !== now.subject.resolved) return "test-input-changed";
  const isComparable = sameValue(old.subject, now.subject) || old.relation === now.relation;
  return isComparable ? "expectation-changed" : "test-rewritten";
}

/** The first place where the values behind two claims part. */
function difference(before: Claim, after: Claim): string {
  const tokensOf = ({ subject, expected }: Claim): string[] =>
    [subject, ...expected].flatMap((value) => value.resolved.split(" "));
  const [old, now] = [tokensOf(before), tokensOf(after)];
  const start = Math.max(0, old.findIndex((token, index) => token !== now[index]) - 4);
  const excerpt = (tokens: string[]): string =>
    tokens
      .slice(start, start + 12)
      .join(" ")
      .replace(/ ?([.()[\]]) ?/g, "$1");
  const isHashed = /#[\da-f]{40}/.test(excerpt(old) + excerpt(now));
  return isHashed ? "in its set-up" : `from ${quote(excerpt(old))} to ${quote(excerpt(now))}`;
}

/** Whether one comparison of a whole value covers what was said about a part of it. */
function absorbs(whole: Claim, part: Claim): boolean {
  const expected = whole.expected[0]?.resolved ?? "";
  if (!isExact(whole) || /any|Containing/i.test(expected)) return false;
  const isPart =
    part.subject.resolved.startsWith(`${whole.subject.resolved} `) ||
    part.subject.resolved === `len ( ${whole.subject.resolved} )`;
  const isImplied =
    part.negated ||
    part.relation === "truthy" ||
    part.relation === "type" ||
    part.subject.resolved.startsWith("len (");
  if (!isPart)
    return (
      whole.subject.resolved === part.subject.resolved &&
      isImplied &&
      !/^(null|undefined|false)$/i.test(expected) &&
      part.relation !== "truthy"
    );
  return (
    /[[{(]/.test(expected) &&
    (isImplied || part.expected.every((value) => ` ${expected} `.includes(` ${value.resolved} `)))
  );
}

/** Whether a comparison of a whole value became comparisons of all its parts. */
function isSplitUp(whole: Claim, fresh: Check[]): boolean {
  const values = whole.expected.flatMap((value) => literalsIn(value.resolved));
  const pieces = fresh.filter(({ claim }) => isExact(claim) && isRelated(whole, claim));
  const stated = new Set(pieces.flatMap(({ claim }) => literalsOf(claim)));
  return pieces.length > 1 && values.every((value) => stated.has(value));
}

function judgeLoss(old: Check, pair: UnitPair, after: Unit, fresh: Check[]): Finding[] {
  const offset = old.node.path === pair.before.node.path ? old.node.line - pair.before.node.line : 0;
  const place = { path: after.node.path, line: after.node.line + Math.max(0, offset) };
  const seen = `${named(after)} no longer has ${quote(old.node.text)}`;
  if (old.implicit)
    return isResultDropped(old, after)
      ? [finding("failure-swallowed", place, `${seen}, and ignores the result`)]
      : [];
  if (fresh.some((check) => absorbs(check.claim, old.claim)) || isRepeat(old, pair)) return [];
  if (old.claim.relation === "count") return fresh.length > 0 ? [] : [finding("test-rewritten", place, seen)];
  if (comparesWithItself(old.claim) || isFromCollapsedBranch(old, pair))
    return [finding("test-rewritten", place, seen)];
  const replacement =
    fresh.find((check) => mayReplace(check, old, pair)) ?? successorInNewDesign(old, pair, after);
  if (replacement)
    return [
      finding("test-rewritten", replacement.node, `${seen}, and has ${quote(replacement.node.text)} instead`),
    ];
  return [finding("assertion-removed", place, seen)];
}

/** Where the variable that was checked is gone and as many real assertions are new, the test was built anew. */
function successorInNewDesign(
  { claim }: Check,
  { before, lost, gained }: UnitPair,
  after: Unit,
): Check | undefined {
  const variable = words(claim.subject.plain.replace(/^len \(/, ""))[0] ?? "";
  const wasLocal =
    !words(claim.subject.resolved).includes(variable) ||
    descendants(before.node).some((node) => assignmentOf(node)?.targets[0]?.text === variable);
  const isTelling = ({ claim: each }: Check): boolean =>
    !isVacuous(each) &&
    each.relation !== "type" &&
    !(each.relation === "equals" && each.negated) &&
    !each.subject.plain.startsWith("typeof");
  const successors = gained.slice(0, MAX_REPLACEMENTS).filter(isTelling);
  return wasLocal && successors.length >= lost.length && !words(bodyCode(after)).includes(variable)
    ? successors[0]
    : undefined;
}

function comparesWithItself(claim: Claim): boolean {
  return isExact(claim) && claim.subject.plain === claim.expected[0]?.plain;
}

/** Of an `if` with assertions on both sides, one side is left, and it now always runs. */
function isFromCollapsedBranch(old: Check, { checks }: UnitPair): boolean {
  const fork = old.obstacles.findLast((obstacle) => obstacle.otherSideChecks);
  return checks.some(
    ([kept, now]) =>
      now.obstacles.length < kept.obstacles.length &&
      kept.obstacles.some((obstacle) => obstacle.node === fork?.node && obstacle !== fork),
  );
}

/** Whether the same assertion stood twice in a row, and one of the two remains. */
function isRepeat(old: Check, { checks }: UnitPair): boolean {
  const statement = old.node.parent;
  const neighbours = [-1, 1].map((step) => statement?.parent?.children[statement.index + step]);
  return neighbours.some(
    (node) => node?.text === statement?.text && checks.some(([kept]) => kept.node.parent === node),
  );
}

function isResultDropped({ claim }: Check, after: Unit): boolean {
  const call = claim.subject.plain;
  const body = bodyCode(after);
  return [`_ = ${call}`, `${call} . ok ( )`, `${call} . unwrap_or`, `drop ( ${call} )`].some((form) =>
    body.includes(form),
  );
}

/** New assertions whose strength cannot be compared with the lost one's, but which may well stand for it. */
function mayReplace({ claim, node }: Check, old: Check, { gained, after }: UnitPair): boolean {
  if (claim.relation === "throws")
    return (
      old.claim.relation === "unreached" ||
      old.obstacles.some((obstacle) => /catch|except/.test(obstacle.node.type))
    );
  if (claim.relation === "unreached" && (old.claim.relation === "throws" || old.failure)) return true;
  const isUnknownHelper =
    claim.relation === "other" &&
    claim.expected.some((value) => isRelated(old.claim, { ...claim, subject: value }));
  const values = old.claim.expected.flatMap((value) => literalsIn(value.resolved));
  const isNowLooped =
    values.length > 0 &&
    !claim.expected.some((value) => value.constant) &&
    values.every((value) => after?.cases.some((row) => code(row).includes(value)));
  return (
    isUnknownHelper ||
    isNowLooped ||
    (gained.some((check) => check.node === node) && old.claim.relation === "other")
  );
}
