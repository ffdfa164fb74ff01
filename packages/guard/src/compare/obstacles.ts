import { formulaKey, implies } from "../claims/formula.ts";
import { subtract } from "../collections.ts";
import type { Obstacle } from "../languages/language.ts";

export interface Narrowing {
  obstacle: Obstacle;
  /** False where it also counts in some cases where it did not before. */
  strict: boolean;
}

const BLAME_ORDER: Obstacle["kind"][] = ["skip", "swallow", "retry", "exit", "deferred", "condition"];

function without(items: Obstacle[], others: Obstacle[]): Obstacle[] {
  const keyOf = (form: "plain" | "resolved") => (obstacle: Obstacle) => formulaKey(obstacle.countsIf, form);
  return subtract(
    subtract(items, others, keyOf("plain")),
    subtract(others, items, keyOf("plain")),
    keyOf("resolved"),
  );
}

/** The obstacle to blame if something now counts in fewer cases than it did. */
export function narrowing(before: Obstacle[], after: Obstacle[]): Narrowing | undefined {
  const added = without(after, before);
  if (added.length === 0) return undefined;
  const together = (obstacles: Obstacle[]) => ({ all: obstacles.map((obstacle) => obstacle.countsIf) });
  const removed = without(before, after);
  const [old, now] = [together(removed), together(added)];
  if (implies(together(before), now) || implies(old, now)) return undefined;
  const culprits = added.filter((obstacle) => !implies(old, obstacle.countsIf));
  const [obstacle] = culprits.sort((a, b) => BLAME_ORDER.indexOf(a.kind) - BLAME_ORDER.indexOf(b.kind));
  if (!obstacle) return undefined;
  const isNewKind =
    obstacle.kind !== "condition" &&
    !removed.some((each) => each.kind === obstacle.kind || each.kind === "condition");
  return { obstacle, strict: implies(now, old) || isNewKind };
}
