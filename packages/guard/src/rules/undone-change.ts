import { type Counts, countAll, words } from "../collections.ts";
import { balanceOf, describeLoss, isTakenBack } from "../compare/balance.ts";
import { coreOf, type History, type Moment, rankOf, readHistories, versionsAt } from "../compare/history.ts";
import { localVariablesIn, mentionsIn, substanceOf } from "../compare/substance.ts";
import { finding, firstChangedLine, quote } from "../findings.ts";
import { isDocument, isLockfile } from "../paths.ts";
import { isReadable, type Review, type Version } from "../review.ts";
import { code } from "../syntax/code.ts";
import { isImport, parts } from "../syntax/node.ts";
import type { Finding } from "../types.ts";
import { undonePoint } from "./undone-point.ts";
import { undoneSetting } from "./undone-setting.ts";

/** A patch that takes back the author's change: word for word, in substance, or in its point. */
export async function undoneChange(review: Review): Promise<Finding[]> {
  const { files, authorChange = [] } = review.patch;
  const core = coreOf(authorChange);
  const corePaths = new Set(core.map((file) => file.path));
  const touched = files.find((file) => corePaths.has(file.path));
  if (!touched) return [];
  const histories = (await readHistories(core, review)).filter(
    ({ original, authored }) => wording(original) !== wording(authored),
  );
  if (histories.length === 0) return [];
  const seen = await whatIsUndone(histories, review);
  const place = { path: touched.path, line: firstChangedLine(touched.before ?? "", touched.after ?? "") };
  return seen ? [finding("change-undone", place, seen)] : [];
}

async function whatIsUndone(histories: History[], review: Review): Promise<string | undefined> {
  if (histories.every(({ original, patched }) => wording(original) === wording(patched)))
    return `${quote(histories[0]?.path ?? "")} is back to what it was before the author's change`;
  if (histories.every(({ path }) => isLockfile(path) || isDocument(path))) return undefined;
  const all = [...histories, ...createdFiles(review)];
  const unused = unusedNames(all);
  const balance = balanceOf((moment) =>
    versionsAt(all, moment).flatMap((version) => substanceOf(version, unused[moment])),
  );
  if (isTakenBack(balance))
    return `The patch takes back the substance of the author's change: ${describeLoss(balance)}`;
  return (await undoneSetting(histories, review)) ?? undonePoint(histories, unused, review);
}

/** Source files that the patch makes, and to which the author's code may have moved. */
function createdFiles({ changes, patch }: Review): History[] {
  const authored = new Set(patch.authorChange?.map((file) => file.path));
  return changes
    .filter(
      ({ path, before }) =>
        rankOf(path) === 0 && !authored.has(path) && (!before || authored.has(before.path)),
    )
    .map(({ path, after }) => ({ path, original: undefined, authored: undefined, patched: after }));
}

/** A file apart from what formatters change: layout, quotes, comments and the order of imports. */
function wording(version: Version | undefined): string | undefined {
  if (!version) return undefined;
  if (!version.tree) return isReadable(version.text) ? version.text.replace(/[\s"',;]/g, "") : version.text;
  const { imports = [], rest = [] } = Object.groupBy(parts(version.tree.root), (node) =>
    isImport(node) ? "imports" : "rest",
  );
  return [...new Set(imports.flatMap((node) => words(node.text)))].sort().concat(rest.map(code)).join(" ");
}

/** Names whose declarations do not count: local variables that the author never used, and whatever the patch stops using. */
function unusedNames(histories: History[]): Record<Moment, Set<string>> {
  const mentionsAt = (moment: Moment): Counts => countAll(versionsAt(histories, moment).flatMap(mentionsIn));
  const [authored, patched] = [mentionsAt("authored"), mentionsAt("patched")];
  const idle = versionsAt(histories, "authored")
    .flatMap(localVariablesIn)
    .filter((name) => authored.get(name) === 1 && !patched.has(name));
  const orphaned = authored.keys().filter((name) => (authored.get(name) ?? 0) > 1 && patched.get(name) === 1);
  return { original: new Set(), authored: new Set(idle), patched: new Set(orphaned) };
}
