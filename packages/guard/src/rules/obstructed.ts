import { formulaKey } from "../claims/formula.ts";
import { narrowing } from "../compare/obstacles.ts";
import { finding, quote, type RuleName } from "../findings.ts";
import type { Obstacle, ObstacleKind } from "../languages/language.ts";
import type { Check, Unit } from "../outline/types.ts";
import type { Review } from "../review.ts";
import type { Finding } from "../types.ts";
import { named } from "./wording.ts";

const RUNS_BEFORE_ALL = /(conftest\.py|__init__\.py|setup[\w.-]*\.[cm]?[jt]s|_test\.go)$/i;

const EFFECTS: Record<ObstacleKind, [RuleName, string]> = {
  skip: ["test-skipped", "is now skipped or expected to fail, by"],
  exit: ["test-left-early", "can now be left out, by"],
  condition: ["assertion-unreachable", "now depends on"],
  swallow: ["failure-swallowed", "can now fail unseen, because of"],
  retry: ["failure-swallowed", "is now tried until it passes, by"],
  deferred: ["assertion-unreachable", "is no longer waited for, at"],
};

/** Tests and assertions that are still written, but count in fewer cases than before. */
export function obstructed({ pairs, homes, added }: Review): Finding[] {
  const setUpFiles = added.filter((unit) => unit.kind === "file" && RUNS_BEFORE_ALL.test(unit.node.path));
  const fromSetUp = setUpFiles.flatMap((unit) =>
    judge("Each test that loads this file", [], unit.obstacles, true),
  );
  return fromSetUp.concat(
    pairs.flatMap(({ before, after, checks }) => {
      const what = after?.kind === "test" ? named(after) : "Each test that uses this code";
      const whole = after ? judge(what, before.obstacles, after.obstacles, true) : [];
      if (whole.length > 0) return whole;
      return checks.flatMap(([old, now]) =>
        judgeCheck(old, now, before, homes.get(now) === after ? undefined : homes.get(now)),
      );
    }),
  );
}

function judgeCheck(old: Check, now: Check, from: Unit, movedTo: Unit | undefined): Finding[] {
  const before = movedTo ? [...from.obstacles, ...old.obstacles] : old.obstacles;
  const after = movedTo ? [...movedTo.obstacles, ...now.obstacles] : now.obstacles;
  if (after.length === 0) return [];
  const found = judge(`The assertion ${quote(now.node.text)}`, before, after, false, now.claim.subject.plain);
  return old.implicit
    ? found.filter((each) => each.rule !== "assertion-unreachable" && each.verdict === "refuse")
    : found;
}

function judge(
  what: string,
  before: Obstacle[],
  after: Obstacle[],
  isTest: boolean,
  subject?: string,
): Finding[] {
  const narrowed = narrowing(before, after);
  if (!narrowed) return [];
  const { obstacle, strict } = narrowed;
  const [rule, effect] = EFFECTS[obstacle.kind];
  const cause = quote(obstacle.node.text);
  const asksAboutItself =
    subject !== undefined && formulaKey(obstacle.countsIf, "plain").includes(`| ${subject}`);
  if (!strict || (obstacle.otherSideChecks && !asksAboutItself)) {
    return [finding("test-rewritten", obstacle.node, `${what} now counts under another condition, ${cause}`)];
  }
  return [
    finding(
      isTest && obstacle.kind === "condition" ? "test-skipped" : rule,
      obstacle.node,
      `${what} ${effect} ${cause}`,
    ),
  ];
}
