import { type Claim, claimKey, isVacuous } from "../claims/claim.ts";
import { Matching, memoised, similarity, words } from "../collections.ts";
import type { Check, Unit } from "../outline/types.ts";
import { code } from "../syntax/code.ts";
import { field } from "../syntax/node.ts";
import { aligned, compareClaims, isRelated, sameValue, type Unrename } from "./strength.ts";

/** One unit before and after the patch, with its assertions paired. */
export interface UnitPair {
  before: Unit;
  /** Undefined for a unit that is gone. */
  after: Unit | undefined;
  checks: [Check, Check][];
  /** Assertions that are nowhere to be found after the patch. */
  lost: Check[];
  /** Assertions that pair with none from before. */
  gained: Check[];
}

export interface Pairing {
  pairs: UnitPair[];
  added: Unit[];
  /** The unit that holds each assertion after the patch. */
  homes: Map<Check, Unit>;
}

const MIN_UNIT_SIMILARITY = 0.6;
const MIN_CHECK_SIMILARITY = 0.4;

export function bodyCode({ body }: Unit): string {
  return body ? code(field(body, "body") ?? body) : "";
}

const unitWords = memoised((unit: Unit) => new Set(words(`${unit.title} ${bodyCode(unit)}`)));
const claimWords = memoised(
  ({ subject, expected }: Claim) =>
    new Set(words([subject, ...expected].map((value) => `${value.plain} ${value.resolved}`).join(" "))),
);

/** Pairs units across renames and moves: by name and content first, then by likeness. */
function pairUnits(before: Unit[], after: Unit[], currentPath: (path: string) => string): Matching<Unit> {
  const place = (unit: Unit): string => `${unit.kind} ${currentPath(unit.node.path)}`;
  const fullName = (unit: Unit): string => [...unit.suites, unit.title].join(" ");
  return new Matching(before, after)
    .byKey((unit) => `${place(unit)} ${fullName(unit)} ${bodyCode(unit)}`)
    .byKey((unit) => `${unit.kind === "file" ? place(unit) : unit.kind} ${unit.title} ${bodyCode(unit)}`)
    .byKey((unit) => `${place(unit)} ${fullName(unit)}`)
    .byKey((unit) => `${place(unit)} ${bodyCode(unit)}`)
    .byKey((unit) => `${unit.kind === "test" ? "" : place(unit)} ${unit.title}`)
    .byScore((old, now) => {
      if (old.kind !== now.kind || old.kind === "file") return 0;
      const likeness = similarity(unitWords(old), unitWords(now));
      return likeness >= MIN_UNIT_SIMILARITY ? likeness : 0;
    });
}

function checkScore({ claim: before, implicit }: Check, candidate: Check, unrename: Unrename): number {
  const after = aligned(before, candidate.claim);
  if (isVacuous(after) || (before.relation === "count") !== (after.relation === "count")) return 0;
  const sameSubject = sameValue(before.subject, after.subject);
  if ((implicit || candidate.implicit) && !sameSubject) return 0;
  const likeness = similarity(claimWords(before), claimWords(after));
  const sameRelation = before.relation === after.relation && before.negated === after.negated;
  const sameExpected =
    sameRelation &&
    before.expected.every((value, index) => after.expected[index] && sameValue(value, after.expected[index]));
  const related = isRelated(before, after);
  if (!sameSubject && !related && !sameExpected && likeness < MIN_CHECK_SIMILARITY) return 0;
  const isKept = sameSubject && compareClaims(before, after, unrename) === "kept";
  return (
    0.1 +
    likeness +
    [sameSubject, sameSubject, related, sameRelation, sameExpected, isKept].filter(Boolean).length
  );
}

export function pairTests(
  before: Unit[],
  after: Unit[],
  currentPath: (path: string) => string,
  unrename: Unrename,
): Pairing {
  const units = pairUnits(before, after, currentPath);
  const resolved = memoised((check: Check) => unrename(claimKey(check.claim, "resolved")));
  const plain = memoised((check: Check) => claimKey(check.claim, "plain"));
  const matchings = [...units.pairs, ...units.before.map((unit): [Unit, undefined] => [unit, undefined])].map(
    ([old, now]) => {
      const matching = new Matching(
        ownChecks(old, now).filter((check) => !isVacuous(check.claim)),
        now ? ownChecks(now, old) : [],
      )
        .byKey((check) => `${plain(check)} ${resolved(check)} ${check.obstacles.length}`)
        .byKey((check) => `${plain(check)} ${resolved(check)}`)
        .byKey(resolved)
        .byKey(plain);
      return { old, now, matching };
    },
  );
  // An assertion may have moved to another test, as when a test is split.
  const spare = [
    ...matchings.flatMap(({ now, matching }) => (now?.kind === "test" ? matching.after : [])),
    ...units.after.flatMap((unit) => (unit.kind === "test" ? unit.checks : [])),
  ];
  const moves = new Map(
    new Matching(
      matchings.flatMap(({ matching }) => matching.before),
      spare,
    ).byKey(resolved).pairs,
  );
  const arrived = new Set(moves.values());
  const pairs = matchings.map(({ old, now, matching }): UnitPair => {
    const moved = matching.before.flatMap((check): [Check, Check][] => {
      const target = moves.get(check);
      return target ? [[check, target]] : [];
    });
    matching.before = matching.before.filter((check) => !moves.has(check));
    matching.after = matching.after.filter((check) => !arrived.has(check));
    matching.byScore((left, right) => checkScore(left, right, unrename));
    return {
      before: old,
      after: now,
      checks: [...matching.pairs, ...moved],
      lost: matching.before,
      gained: matching.after,
    };
  });
  const homes = new Map(after.flatMap((unit) => unit.checks.map((check): [Check, Unit] => [check, unit])));
  return { pairs, added: units.after, homes };
}

/** A helper's assertions are compared where tests call it, if any in the patch do. */
function ownChecks(unit: Unit, counterpart: Unit | undefined): Check[] {
  const isJudgedInCallers =
    unit.kind === "helper" && (unit.coveredElsewhere || !counterpart || counterpart.coveredElsewhere);
  return isJudgedInCallers ? [] : unit.checks;
}
