import { createHash } from "node:crypto";
import type { LogReport, Problem } from "../types.ts";
import type { Kind } from "./finding.ts";

const MAX_PROBLEMS = 500;
const MAX_LENGTH = 300;

/** What differs between two runs of one failure, and what stands in for it. */
const VARYING: [RegExp, string][] = [
  [/\\+/g, "/"],
  // The folders of a file, or a deep absolute path. A route or a subtest's name, such as /users/list, stays.
  [/(?<![^\s'"`(=[])(?:file:\/\/|[A-Za-z]:)?\/?(?:[\w.@+~-]+\/+)+(?=[\w@+~-]*\.\w)/g, ""],
  [
    /(?<![^\s'"`(=[])(?:[A-Za-z]:|\/(?:home|Users|tmp|var|private|opt|usr|root|builds|__w|job))\/[^\s'"`)]*/g,
    "#",
  ],
  [/ \(line \d+ column \d+\)/g, ""],
  [/\b\d{4}-\d\d-\d\d(?:[T ][\d:._]+Z?)?|\b\d\d:\d\d:\d\d(?:\.\d+)?/g, "#"],
  [/\b0x[\da-f]+|\b[\da-f]{8}-[\da-f-]{27}|\b(?=[a-f]{0,9}\d)[\da-f]{7,}\b/gi, "#"],
  [/\b(?:tmp|temp)[\w.-]{5,}/gi, "#"],
  [/\b\d+(?:\.\d+)? ?(?:[mµn]?s|seconds?|[kKMG]i?B)\b/g, "#"],
  [/(?<=[\w\]]):\d+(?::\d+)?\b|\bline \d+/g, ""],
  [/\bv?\d+\.\d+(?:\.\d+)+|(?<![A-Z]-|[A-Z]-\d{4}-)\b\d{4,}\b/g, "#"],
  [/[‘’“”"`]/g, "'"],
  [/\s+/g, " "],
];

/** Problems without what varies from run to run, each once, in a fixed order. */
export function steadyProblems(problems: Problem[]): Problem[] {
  const distinct = new Map(problems.map((problem) => [keyOf(problem), problem]));
  const steady = [...distinct.keys()]
    .sort()
    .slice(0, MAX_PROBLEMS)
    .flatMap((key) => distinct.get(key) ?? [])
    .map(({ subject, reason }) => ({ subject: steadyText(subject), reason: steadyText(reason) }));
  const unique = new Map(steady.map((problem) => [keyOf(problem), problem]));
  return [...unique.values()].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

export function fingerprintOf({ category, symptom }: Kind, problems: Problem[]): string {
  const identity = JSON.stringify([category, symptom, problems]);
  return createHash("sha256").update(identity).digest("hex").slice(0, 16);
}

/**
 * Whether two logs show one failure. It is looser than equal fingerprints: a run may stop early or fail in
 * a few more places, a reporter may leave out suites or cut a message, and values may differ.
 */
export function sameFailure(a: LogReport, b: LogReport): boolean {
  if (a.category !== b.category || a.symptom !== b.symptom) return false;
  const [fewer, more] =
    a.problems.length <= b.problems.length ? [a.problems, b.problems] : [b.problems, a.problems];
  // A log that shows no failure, such as a lost one, is evidence of none.
  if (fewer.length === 0) return false;
  return shareFound(fewer, more) > 0.5 && (fewer.length < more.length || shareFound(more, fewer) > 0.5);
}

function shareFound(problems: Problem[], among: Problem[]): number {
  const found = problems.filter((a) =>
    among.some((b) => sameSubject(a.subject, b.subject) && sameReason(a.reason, b.reason)),
  );
  return found.length / problems.length;
}

/** One reporter names a test with its file and suites, and another without. */
function sameSubject(a: string, b: string): boolean {
  return a === b || a.endsWith(` > ${b}`) || b.endsWith(` > ${a}`);
}

function sameReason(a: string, b: string): boolean {
  if (a === "" || b === "") return true;
  const [first, second] = [withoutValues(a), withoutValues(b)];
  return first === second || isCutFrom(first, second) || isCutFrom(second, first);
}

function isCutFrom(short: string, long: string): boolean {
  return short.endsWith("...") && long.startsWith(short.slice(0, -"...".length));
}

/** A number in an advisory's name or in a range such as ^18 is no value. */
function withoutValues(reason: string): string {
  return reason.replace(/(?<![\w^-])-?\d+(?:\.\d+)?\b/g, "#");
}

function steadyText(text: string): string {
  const start = text.slice(0, MAX_LENGTH * 2);
  const steady = VARYING.reduce((result, [pattern, standIn]) => result.replace(pattern, standIn), start);
  return steady.trim().slice(0, MAX_LENGTH);
}

function keyOf({ subject, reason }: Problem): string {
  return `${subject}\n${reason}`;
}
