import type { Line } from "../input/lines.ts";
import { fileOf, findAfter, findAll, type Hit } from "../search.ts";
import type { Category, FileMention, Problem, Symptom } from "../types.ts";

export interface Kind {
  tool?: string;
  category: Category;
  symptom?: Symptom;
}

/** One explanation of a failure. */
export interface Finding extends Kind {
  confidence: number;
  cause: string;
  problems: Problem[];
  /** The lines that it rests on, the most telling first. */
  evidence: Line[];
  files?: FileMention[];
  failedTests?: string[];
}

/** Reads a step's output for one tool's way of failing. */
export type Reader = (output: Line[]) => Finding | undefined;

/** For words that only one tool prints, and only as it fails. */
export const SURE = 0.95;
/** Below the confidence at which anything is done unasked. */
export const LIKELY = 0.7;
export const GUESS = 0.4;

/**
 * A finding from a tool's complaints about files. Each hit has the groups `path`, and perhaps `row` and `reason`.
 * `closing` is the tool's summary.
 */
export function fromComplaints(kind: Kind, complaints: Hit[], closing: Hit[] = []): Finding | undefined {
  const [first] = complaints;
  if (!first) return undefined;
  return {
    ...kind,
    confidence: SURE,
    cause: first.line.body.trim(),
    problems: complaints.map(({ groups }) => ({
      subject: fileName(groups.path),
      reason: groups.reason ?? "",
    })),
    evidence: [...complaints, ...closing].map(({ line }) => line),
    files: complaints.flatMap((hit) => fileOf(hit) ?? []),
  };
}

/** A finding from lines that state the failure outright. `subjects` tell it from others of its kind. */
export function fromStatement(kind: Kind, hits: Hit[], subjects: string[] = []): Finding | undefined {
  const [first] = hits;
  if (!first) return undefined;
  return {
    ...kind,
    confidence: SURE,
    cause: first.line.body.trim(),
    problems: (subjects.length > 0 ? subjects : [""]).map((subject) => ({ subject, reason: "" })),
    evidence: hits.map(({ line }) => line),
  };
}

/** The `subject` groups of some hits. */
export function subjectsOf(hits: Hit[]): string[] {
  return hits.flatMap(({ groups }) => groups.subject ?? []);
}

export function withCause(finding: Finding | undefined, cause: string | undefined): Finding | undefined {
  return finding && cause ? { ...finding, cause } : finding;
}

function fileName(path = ""): string {
  return path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
}

/**
 * A finding from the lines that match a pattern, whose `subject` group tells it from others of its kind.
 * `details` matches the tool's further lines. Not every version prints them, so their `reason` group may be missing.
 */
export function stated(kind: Kind, output: Line[], pattern: RegExp, details?: RegExp): Finding | undefined {
  const hits = findAll(output, pattern);
  if (hits.length === 0) return undefined;
  const all = details ? [...hits, ...findAll(output, details)] : hits;
  const finding = fromStatement(kind, all, subjectsOf(hits));
  const problems = all.flatMap(({ groups: { reason } }) => (reason ? [{ subject: "", reason }] : []));
  return finding && problems.length > 0 ? { ...finding, problems } : finding;
}

const ARROW = /^ *--> (?<path>[^:]+):(?<row>\d+):\d+$/;

/** Complaints in the style of rustc, whose place stands on the next line. */
export function locatedBelow(output: Line[], pattern: RegExp): Hit[] {
  return findAll(output, pattern).flatMap((hit) => {
    const place = findAfter(output, hit.index, ARROW, 1);
    return place ? [{ ...hit, groups: { ...hit.groups, ...place.groups } }] : [];
  });
}
