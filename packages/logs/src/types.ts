export const CATEGORIES = [
  "dependency_conflict",
  "format_error",
  "lint_error",
  "build_error",
  "test_failure",
  "timeout",
  "infrastructure",
  "security",
  "unknown",
] as const;
export type Category = (typeof CATEGORIES)[number];

export interface ExcerptLine {
  /** Counted from 1, on `\n`. */
  line: number;
  text: string;
  /** How many copies of this line follow it, and were folded into it. */
  repeats?: number;
  /** Only blank lines stand between the entry before and this one, so nothing was cut there. */
  afterBlank?: true;
}

export interface FileMention {
  /** Relative to the checkout where that can be told. */
  path: string;
  line?: number;
}

/** A known kind of failure, finer than its category. Recipes match on these. */
export type Symptom =
  | "unformatted"
  | "lint"
  | "stale-lockfile"
  | "version-conflict"
  | "wrong-node-version"
  | "corrupt-cache"
  | "network"
  | "runner-lost"
  | "out-of-resources"
  | "billing"
  | "pr-metadata";

/** One thing that went wrong, without what varies between runs: folders, times, ports and the like. */
export interface Problem {
  /** A test, a file or a package. Empty when the log names none. */
  subject: string;
  /** Empty when the log gives none. */
  reason: string;
}

export interface LogReport {
  category: Category;
  /** From 0 to 1. */
  confidence: number;
  /** The cause in one line, as the log states it. Empty when the log shows none. */
  cause: string;
  /** The tool that failed, in lower case, such as `prettier`, `npm` or `pytest`. */
  tool?: string;
  symptom?: Symptom;
  /** The same across reruns, matrix legs and a local replay; different between causes. */
  fingerprint: string;
  /** What the fingerprint is made of, and what `sameFailure` compares. */
  problems: Problem[];
  failedTests: string[];
  files: FileMention[];
  excerpt: ExcerptLine[];
  /** The two sides of the merge that a pull request's run checked out. */
  testedMerge?: { head: string; target: string };
  /** The key of the last cache that the job restored. */
  cacheKey?: string;
}

/** What a test runner's output says of the tests that it ran. */
export interface TestCensus {
  /** Names, as far as the runner prints them. */
  passed: string[];
  failed: string[];
  skipped: string[];
  /** From the runners' summaries, added up; absent when there was none. */
  totals?: { passed: number; failed: number; skipped: number };
}

export const DEFAULT_MAX_LINES = 300;
export const DEFAULT_MAX_BYTES = 40_000;

export type LogSource = string | AsyncIterable<Uint8Array | string>;

export interface ReadLogOptions {
  maxLines?: number;
  maxBytes?: number;
  /** A green run's log, whose lines are discounted as noise. */
  passing?: LogSource;
  /** Says that this is all that one failed command printed, so that no text means a silent failure, not a lost log. */
  commandFailed?: boolean;
}
