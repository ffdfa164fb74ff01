import { subtract } from "../collections.ts";
import { type Balance, balanceOf, describeLoss, isTakenBack } from "../compare/balance.ts";
import { type History, type Moment, versionsAt } from "../compare/history.ts";
import { substanceOf, VARIABLE } from "../compare/substance.ts";
import { quote } from "../findings.ts";
import { isTestPath } from "../paths.ts";
import { collect, type Review, sourceNodes, type Version } from "../review.ts";
import { code } from "../syntax/code.ts";
import { functionName } from "../syntax/expressions.ts";
import { ancestor, isBranch, isCall, isFunction, isThrow, type Node } from "../syntax/node.ts";

type UnusedNames = Record<Moment, Set<string>>;

/** A smaller addition, such as a stray `break` or `+ 1`, may well be a slip. */
const MIN_DELIBERATE_FACTS = 4;
const REJECTING_CALL = /^(panic!?|bail!|Err|errors\.New|fmt\.Errorf|(Promise\.)?reject)\(/;
const PLACEHOLDER = /todo|fixme|not ?(yet )?implemented|unimplemented|debug/i;
const WARNING = /^[\w.:]*\b(warn\w*|console|log(ger|ging)?|e?print\w*|System\.err)\b[\w.!]*\(/i;

/**
 * Says how the patch takes back one part of the author's change while the rest stands. A slip mistypes or drops
 * what was there; nobody adds a validation or a new step by accident, so only such additions count.
 */
export function undonePoint(histories: History[], unused: UnusedNames, review: Review): string | undefined {
  const touched = histories.filter(({ authored, patched }) => authored !== patched);
  return droppedRejection(touched, review) ?? droppedAddition(touched, unused, review);
}

function rejectionsIn(version: Version): Node[] {
  const rejects = (node: Node): boolean => isThrow(node) || (isCall(node) && REJECTING_CALL.test(node.text));
  return sourceNodes(version).filter((node) => rejects(node) && !PLACEHOLDER.test(node.text));
}

function warningsIn(version: Version): Node[] {
  return sourceNodes(version).filter((node) => isCall(node) && WARNING.test(node.text));
}

/** An error that the author now raises is only a warning, or is gone from a function that did not have it. */
function droppedRejection(histories: History[], { changes }: Review): string | undefined {
  const growth = (find: (version: Version) => Node[]): number =>
    collect(changes, "after", find).length - collect(changes, "before", find).length;
  const at = (moment: Moment): Node[] => versionsAt(histories, moment).flatMap(rejectionsIn);
  const gained = at("authored").length - at("original").length;
  const dropped = -growth(rejectionsIn);
  if (gained <= 0 || dropped <= 0) return undefined;
  const gone = subtract(at("authored"), [...at("original"), ...at("patched")], code);
  const [first] = gone;
  if (first && growth(warningsIn) > 0) return `The author's ${quote(first.text)} is now only a warning`;
  const oldFunctions = functionsIn(versionsAt(histories, "original"));
  const validation = gone.find((node) => ancestor(node, isBranch) && oldFunctions.has(ownerOf(node)));
  return validation && dropped >= gained ? `The author's ${quote(validation.text)} is gone` : undefined;
}

function ownerOf(node: Node): string {
  const owner = ancestor(node, (outer) => functionName(outer) !== undefined);
  return (owner && functionName(owner)) ?? "";
}

function functionsIn(versions: Version[]): Map<string, Node[]> {
  const named = versions.flatMap(sourceNodes).filter((node) => isFunction(node) && functionName(node));
  return Map.groupBy(named, (node) => functionName(node) ?? "");
}

/** A function that existed before loses all the new behaviour that the author gave it. */
function droppedAddition(histories: History[], unused: UnusedNames, { changes }: Review): string | undefined {
  const patchFacts = (side: "before" | "after"): string[] =>
    collect(changes, side, (version) => (isTestPath(version.path) ? [] : substanceOf(version, new Set())));
  for (const history of histories) {
    for (const [name, balance] of balancesByFunction(history, unused)) {
      if (!isTakenBack(balance) || !isDeliberate(balance, history, unused.patched)) continue;
      const goneForGood = new Set(subtract(patchFacts("before"), patchFacts("after"), String));
      const hasMoved = balance.lost.filter((fact) => goneForGood.has(fact)).length * 2 < balance.lost.length;
      if (!hasMoved)
        return `The patch takes back what the author added to ${quote(name)}: ${describeLoss(balance)}`;
    }
  }
  return undefined;
}

/** For each function that both the author and the patch edit. */
function balancesByFunction(history: History, unused: UnusedNames): [string, Balance][] {
  const at = (moment: Moment): Map<string, Node[]> => functionsIn(versionsAt([history], moment));
  const functions = { original: at("original"), authored: at("authored"), patched: at("patched") };
  const wording = (moment: Moment, name: string): string | undefined =>
    functions[moment].get(name)?.map(code).join();
  const isEditedTwice = (name: string): boolean =>
    functions.patched.has(name) &&
    functions.authored.has(name) &&
    wording("original", name) !== wording("authored", name) &&
    wording("authored", name) !== wording("patched", name);
  const factsOf = (name: string, moment: Moment): string[] =>
    versionsAt([history], moment).flatMap((version) =>
      substanceOf(version, unused[moment], functions[moment].get(name)),
    );
  return [...functions.original.keys()]
    .filter(isEditedTwice)
    .map((name) => [name, balanceOf((moment) => factsOf(name, moment))]);
}

/** New behaviour: a pure addition of some size, or the only use of a function or constant that the author wrote. */
function isDeliberate({ added, removed, lost }: Balance, history: History, orphaned: Set<string>): boolean {
  if (removed.length > 0) return false;
  const names = lost.map((fact) => fact.replace(VARIABLE, ""));
  const leavesNewCodeIdle = names.some(
    (name) => orphaned.has(name) && !history.original?.text.includes(name),
  );
  return leavesNewCodeIdle || added.length >= MIN_DELIBERATE_FACTS;
}
