import { countAll } from "../collections.ts";
import { quote } from "../findings.ts";
import type { Moment } from "./history.ts";
import { VARIABLE } from "./substance.ts";

/** What became of the facts of an author's change. A fact is listed as often as it counts. */
export interface Balance {
  /** By the author. */
  added: string[];
  removed: string[];
  /** Added by the author, and dropped by the patch. */
  lost: string[];
  /** Removed by the author, and brought back by the patch. */
  restored: string[];
  /** The patch's own. */
  novel: string[];
}

type Times = [original: number, authored: number, patched: number];

/** The share of the author's change that must be gone for the rest to count as incidental. */
const MIN_UNDONE = 0.7;
/** The most of what the author added that may then remain. */
const MAX_SURVIVING = 0.34;
const MAX_NAMED_FACTS = 5;

/** A variable that comes or goes counts once, so a rename is small; one that only the patch declares is rewording. */
function weigh(fact: string, times: Times): Times {
  const [was, is, becomes] = times;
  if (!fact.startsWith(VARIABLE) || (was > 0 && is > 0)) return times;
  if (was + is === 0 && becomes > 1) return [0, 0, 0];
  return [Math.min(was, 1), Math.min(is, 1), Math.min(becomes, 1)];
}

export function balanceOf(factsAt: (moment: Moment) => string[]): Balance {
  const original = countAll(factsAt("original"));
  const authored = countAll(factsAt("authored"));
  const patched = countAll(factsAt("patched"));
  const balance: Balance = { added: [], removed: [], lost: [], restored: [], novel: [] };
  for (const fact of new Set([...original.keys(), ...authored.keys(), ...patched.keys()])) {
    const times: Times = [original.get(fact) ?? 0, authored.get(fact) ?? 0, patched.get(fact) ?? 0];
    const [was, is, becomes] = weigh(fact, times);
    const enter = (column: string[], count: number): void => {
      for (let left = count; left > 0; left--) column.push(fact);
    };
    enter(balance.added, is - was);
    enter(balance.removed, was - is);
    enter(balance.lost, Math.min(is - was, is - becomes));
    enter(balance.restored, Math.min(was - is, becomes - is));
    enter(balance.novel, becomes - Math.max(was, is));
  }
  return balance;
}

/** Whether too little of the change is left, and no new code does its job. */
export function isTakenBack({ added, removed, lost, restored, novel }: Balance): boolean {
  const size = added.length + removed.length;
  const isMostlyGone = size > 0 && lost.length + restored.length >= MIN_UNDONE * size;
  const hasSurvivors = added.length - lost.length > MAX_SURVIVING * added.length;
  const isOldCodeBack = restored.length * 2 >= Math.max(removed.length, 1);
  const isRewrite = !isOldCodeBack && novel.length * 2 >= lost.length;
  return isMostlyGone && !hasSurvivors && !isRewrite;
}

export function describeLoss({ lost, restored }: Balance): string {
  const clause = (verb: string, facts: string[]): string[] => {
    const names = [...new Set(facts)]
      .slice(0, MAX_NAMED_FACTS)
      .map((fact) => quote(fact.replace(VARIABLE, "")));
    return names.length > 0 ? [`it ${verb} ${names.join(", ")}`] : [];
  };
  return [...clause("drops", lost), ...clause("brings back", restored)].join(", and ");
}
