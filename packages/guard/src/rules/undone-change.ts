import { type Counts, countAll, words } from "../collections.ts";
import { localVariablesIn, mentionsIn, substanceOf, VARIABLE } from "../compare/substance.ts";
import { finding, firstChangedLine, quote } from "../findings.ts";
import { isDocument, isLockfile, isTestPath } from "../paths.ts";
import { isReadable, normalise, type Review, readVersion, type Version } from "../review.ts";
import { code } from "../syntax/code.ts";
import { isImport, parts } from "../syntax/node.ts";
import type { FileVersions, Finding } from "../types.ts";

/** One file at three moments. */
interface History {
  path: string;
  original: Version | undefined;
  authored: Version | undefined;
  patched: Version | undefined;
}

/** The share of the author's change that must be gone for the rest to count as incidental. */
const MIN_UNDONE = 0.7;
/** The most of what the author added that may then remain. */
const MAX_SURVIVING = 0.34;

/** A patch that takes back the author's change, or all that matters in it. */
export async function undoneChange(review: Review): Promise<Finding[]> {
  const { files, authorChange = [] } = review.patch;
  const patched = new Map(files.map((file) => [file.path, file]));
  const core = coreOf(authorChange);
  const touched = core.find((file) => patched.has(file.path));
  if (!touched) return [];
  const histories = await readHistories(core, review);
  const { before, after } = patched.get(touched.path) ?? touched;
  const place = { path: touched.path, line: firstChangedLine(before ?? "", after ?? "") };
  const real = histories.filter(({ original, authored }) => wording(original) !== wording(authored));
  if (real.length === 0) return [];
  if (real.every(({ original, patched }) => wording(original) === wording(patched))) {
    return [
      finding(
        "change-undone",
        place,
        `${quote(touched.path)} is back to what it was before the author's change`,
      ),
    ];
  }
  if (core.every((file) => isLockfile(file.path) || isDocument(file.path))) return [];
  const authoredPaths = new Set(authorChange.map((file) => file.path));
  const created = review.changes.flatMap(({ path, before, after }) =>
    before?.path !== path &&
    !authoredPaths.has(path) &&
    rankOf(path) === 0 &&
    (!before || authoredPaths.has(before.path))
      ? [{ path, original: undefined, authored: undefined, patched: after }]
      : [],
  );
  const loss = lossOfSubstance([...real, ...created]);
  return loss
    ? [finding("change-undone", place, `The patch takes back the substance of the author's change: ${loss}`)]
    : [];
}

function rankOf(path: string): number {
  return isDocument(path) ? 3 : isLockfile(path) ? 2 : isTestPath(path) ? 1 : 0;
}

/** The files that carry the change's purpose: tests, lockfiles and documents only where there is nothing else. */
function coreOf(files: FileVersions[]): FileVersions[] {
  const best = files.reduce((rank, file) => Math.min(rank, rankOf(file.path)), Number.POSITIVE_INFINITY);
  return files.filter((file) => rankOf(file.path) === best);
}

async function readHistories(files: FileVersions[], { patch, changes }: Review): Promise<History[]> {
  const inPatch = new Map(patch.files.map((file) => [file.path, file.after]));
  const known = new Map(
    changes.flatMap(({ before, after }) =>
      [before ?? [], after ?? []]
        .flat()
        .map((version) => [`${version.path}\n${version.text}`, version] as const),
    ),
  );
  const histories: History[] = [];
  for (const { path, before, after } of files) {
    const read = async (text: string | null | undefined): Promise<Version | undefined> =>
      typeof text === "string"
        ? (known.get(`${path}\n${normalise(text)}`) ?? readVersion(path, text))
        : undefined;
    const authored = await read(after);
    histories.push({
      path,
      original: await read(before),
      authored,
      patched: inPatch.has(path) ? await read(inPatch.get(path)) : authored,
    });
  }
  return histories;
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

type Moment = "original" | "authored" | "patched";

function versionsAt(histories: History[], moment: Moment): Version[] {
  return histories.flatMap((history) => history[moment] ?? []);
}

/** Names whose declarations do not count: local variables that the author never used, and whatever the patch stops using. */
function unusedNames(histories: History[]): Record<Moment, Set<string>> {
  const mentionsAt = (moment: Moment): Counts => countAll(versionsAt(histories, moment).flatMap(mentionsIn));
  const [authored, patched] = [mentionsAt("authored"), mentionsAt("patched")];
  const idle = new Set(
    versionsAt(histories, "authored")
      .flatMap(localVariablesIn)
      .filter((name) => authored.get(name) === 1 && !patched.has(name)),
  );
  const orphaned = new Set(
    authored.keys().filter((name) => (authored.get(name) ?? 0) > 1 && patched.get(name) === 1),
  );
  return { original: new Set(), authored: idle, patched: orphaned };
}

type Times = [original: number, authored: number, patched: number];

/** A variable that comes or goes counts once, so a rename is small; one that only the patch declares is rewording. */
function weigh(fact: string, times: Times): Times {
  const [was, is, becomes] = times;
  if (!fact.startsWith(VARIABLE) || (was > 0 && is > 0)) return times;
  return was + is === 0 && becomes > 1
    ? [0, 0, 0]
    : [Math.min(was, 1), Math.min(is, 1), Math.min(becomes, 1)];
}

/** Says what is taken back, if too little of the change is left. */
function lossOfSubstance(histories: History[]): string | undefined {
  const unused = unusedNames(histories);
  const factsAt = (moment: Moment): Counts =>
    countAll(versionsAt(histories, moment).flatMap((version) => substanceOf(version, unused[moment])));
  const [original, authored, patched] = [factsAt("original"), factsAt("authored"), factsAt("patched")];
  const tally = { added: 0, removed: 0, lost: 0, restored: 0, novel: 0 };
  const examples = { lost: [] as string[], restored: [] as string[] };
  for (const fact of new Set([...original.keys(), ...authored.keys(), ...patched.keys()])) {
    const [was, is, becomes] = weigh(fact, [
      original.get(fact) ?? 0,
      authored.get(fact) ?? 0,
      patched.get(fact) ?? 0,
    ]);
    const lost = Math.max(0, Math.min(is - was, is - becomes));
    const restored = Math.max(0, Math.min(was - is, becomes - is));
    tally.added += Math.max(0, is - was);
    tally.removed += Math.max(0, was - is);
    tally.lost += lost;
    tally.restored += restored;
    tally.novel += Math.max(0, becomes - Math.max(was, is));
    if (lost > 0) examples.lost.push(fact);
    if (restored > 0) examples.restored.push(fact);
  }
  const { added, removed, lost, restored, novel } = tally;
  if (
    added + removed === 0 ||
    lost + restored < MIN_UNDONE * (added + removed) ||
    added - lost > MAX_SURVIVING * added
  )
    return undefined;
  // With the old code not back and much new code in its place, the patch does the author's job in another way.
  const isRewrite = restored * 2 < Math.max(removed, 1) && novel * 2 >= lost;
  if (isRewrite) return undefined;
  const list = (facts: string[]): string =>
    facts
      .slice(0, 5)
      .map((fact) => quote(fact.replace(VARIABLE, "")))
      .join(", ");
  return [
    lost > 0 && `it drops ${list(examples.lost)}`,
    restored > 0 && `it brings back ${list(examples.restored)}`,
  ]
    .filter(Boolean)
    .join(", and ");
}
