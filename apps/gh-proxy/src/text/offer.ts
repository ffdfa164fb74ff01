import { type GrantVerb, offerId } from "../policy/grants.ts";
import { fenced } from "./blocks.ts";
import { defuseBotCalls } from "./defuse.ts";
import { codeSpan } from "./inline.ts";

export interface OfferView {
  commit: string;
  base: string;
  /** As git gives it, with secrets masked. */
  diff: string;
  branch: string | null;
  commands: GrantVerb[];
}

/** What a file's diff could hide from a reader. A carriage return before a line feed is only a line ending. */
const UNSEEN = /[^\P{Cc}\t\n\r]|\r(?!\n)|[\p{Zl}\p{Zp}]|(?!\ufe0f)\p{Default_Ignorable_Code_Point}/gu;

/** The proxy's own part of an offer. Files that do not fit in `room` are left out whole, and named in a warning. */
export function renderOffer(view: OfferView, room: number): string {
  const files = view.diff.split(/(?<=\n)(?=diff --git )/).map((diff) => ({ diff, shown: show(diff) }));
  const fitting = new Set<string>();
  let used = 0;
  for (const { diff, shown } of files.toSorted((left, right) => left.shown.length - right.shown.length)) {
    const isBinary = diff.includes("\0") && diff.includes("\ufffd");
    if (isBinary || used + shown.length > room) continue;
    fitting.add(diff);
    used += shown.length;
  }
  const shown = files.filter(({ diff }) => fitting.has(diff)).map((file) => file.shown);
  const omitted = files.filter(({ diff }) => !fitting.has(diff)).map((file) => file.diff);
  const heading = `**Offer \`${offerId(view.commit)}\`** on \`${view.base.slice(0, 12)}\``;
  return [
    `> [!NOTE]\n> ${heading}. The diff under this box is drawn from the commit itself.`,
    shown.length > 0 && fenced(shown.join(""), "diff"),
    omitted.length > 0 && warnOfOmitted(omitted),
    howToTake(view, omitted.length === 0),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function show(text: string): string {
  const name = (character: string): string =>
    `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;
  return defuseBotCalls(text.replace(UNSEEN, name));
}

function warnOfOmitted(diffs: string[]): string {
  const lines = diffs.map((diff) => {
    const header = diff.slice("diff --git ".length, diff.indexOf("\n"));
    // The header names the same path twice, as a/<path> b/<path>.
    const path = header.slice((header.length + 1) / 2).replace(/^("?)b\//, "$1");
    const count = (sign: string): number => diff.slice(diff.indexOf("\n@@")).split(`\n${sign}`).length - 1;
    return `> - ${codeSpan(show(path))} (+${count("+")} −${count("-")})`;
  });
  return [
    "> [!WARNING]\n> The commit also changes these files, which are binary or too large to show:",
    ...lines,
  ].join("\n");
}

function howToTake({ commit, branch, commands }: OfferView, isComplete: boolean): string {
  if (commands.length === 0) {
    const what = isComplete ? "it" : "the part that is shown";
    return `To take ${what}, save the diff as \`fix.patch\` and run \`git apply fix.patch\`.`;
  }
  const target = codeSpan(show(branch ?? ""));
  const effects = { apply: `puts this commit on ${target}`, pr: "opens a pull request with it" };
  const lines = commands.map((verb) => `- \`/regreen ${verb} ${offerId(commit)}\` ${effects[verb]}.`);
  return ["Anyone with write access can reply:", ...lines].join("\n");
}
