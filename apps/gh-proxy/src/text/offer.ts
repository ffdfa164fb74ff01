import { type GrantVerb, offerId } from "../policy/grants.ts";
import { isLockfile } from "../policy/paths.ts";
import { fenced } from "./blocks.ts";
import { defuseBotCalls } from "./defuse.ts";
import { codeSpan } from "./inline.ts";

interface FileDiff {
  path: string;
  text: string;
  isBinary: boolean;
}

export interface FittedDiff {
  shown: FileDiff[];
  omitted: FileDiff[];
}

export interface OfferView {
  commit: string;
  base: string;
  message: string;
  diff: FittedDiff;
  branch: string | null;
  /** The commands that would take it. */
  verbs: GrantVerb[];
}

/** What a file's diff could hide from a reader. A carriage return before a line feed is only a line ending. */
const UNSEEN = /[^\P{Cc}\t\n\r]|\r(?!\n)|[\p{Zl}\p{Zp}]|(?!\ufe0f)\p{Default_Ignorable_Code_Point}/gu;

/** Files that do not fit in `room` are left out whole. Lockfiles go first, and then the largest. */
export function fitDiff(diff: string, room: number): FittedDiff {
  const files = diff.split(/(?<=\n)(?=diff --git )/).map(readFileDiff);
  const byClaim = files.toSorted(
    (left, right) =>
      Number(isLockfile(left.path)) - Number(isLockfile(right.path)) || left.text.length - right.text.length,
  );
  const fitting = new Set<FileDiff>();
  let used = 0;
  for (const file of byClaim) {
    if (file.isBinary || used + file.text.length > room) continue;
    fitting.add(file);
    used += file.text.length;
  }
  return {
    shown: files.filter((file) => fitting.has(file)),
    omitted: files.filter((file) => !fitting.has(file)),
  };
}

/** The proxy's own part of an offer. */
export function renderOffer(view: OfferView): string {
  const { shown, omitted } = view.diff;
  const heading = `**Offer \`${offerId(view.commit)}\`** on \`${view.base.slice(0, 12)}\``;
  return [
    `> [!NOTE]\n> ${heading}. The diff under this box is drawn from the commit itself.`,
    shown.length > 0 && fenced(shown.map(({ text }) => text).join(""), "diff"),
    omitted.length > 0 && warnOfOmitted(omitted),
    view.verbs.length > 0 && `Commit message: ${codeSpan(view.message.trim().replace(/\s+/g, " "))}`,
    howToTake(view),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function readFileDiff(diff: string): FileDiff {
  const header = diff.slice("diff --git ".length, diff.indexOf("\n"));
  // The header names the same path twice, as a/<path> b/<path>.
  const path = header.slice((header.length + 1) / 2).replace(/^("?)b\//, "$1");
  return { path, text: show(diff), isBinary: diff.includes("\0") && diff.includes("\ufffd") };
}

function show(text: string): string {
  const name = (character: string): string =>
    `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;
  return defuseBotCalls(text.replace(UNSEEN, name));
}

function warnOfOmitted(files: FileDiff[]): string {
  const lines = files.map(({ path, text }) => {
    const count = (sign: string): number => text.slice(text.indexOf("\n@@")).split(`\n${sign}`).length - 1;
    return `> - ${codeSpan(show(path))} (+${count("+")} −${count("-")})`;
  });
  return [
    "> [!WARNING]\n> The commit also changes these files, which are binary or too large to show:",
    ...lines,
  ].join("\n");
}

function howToTake({ commit, branch, diff, verbs }: OfferView): string {
  if (verbs.length === 0) {
    const what = diff.omitted.length === 0 ? "it" : "the part that is shown";
    return `To take ${what}, save the diff as \`fix.patch\` and run \`git apply fix.patch\`.`;
  }
  const target = codeSpan(show(branch ?? ""));
  const effects = { apply: `puts this commit on ${target}`, pr: "opens a pull request with it" };
  const lines = verbs.map((verb) => `- \`/regreen ${verb} ${offerId(commit)}\` ${effects[verb]}.`);
  return ["Anyone with write access can reply:", ...lines].join("\n");
}
