/** One file of a patch; `before` is null for a new file and `after` for a deleted one. */
export interface FileVersions {
  path: string;
  before: string | null;
  after: string | null;
}

export interface PatchUnderReview {
  files: FileVersions[];
  /** The author's own change, which the patch sits on and must not undo. */
  authorChange?: FileVersions[];
  /** Unchanged tests that may show a special case in the source, such as the failing ones. */
  relatedTests?: { path: string; text: string }[];
  /** The files that the failing command runs. What they check is protected like a test, whatever their names. */
  filesRun?: string[];
}

export type GuardVerdict = "pass" | "justify" | "refuse";

export interface Finding {
  rule: string;
  verdict: Exclude<GuardVerdict, "pass">;
  path: string;
  line: number;
  message: string;
}

export interface Judgement {
  verdict: GuardVerdict;
  findings: Finding[];
}
