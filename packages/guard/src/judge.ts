import { isTestPath } from "./paths.ts";
import type { Finding, Judgement, PatchUnderReview } from "./types.ts";

const SKIP = /\b(it|test|describe)\.(skip|only|todo)\b|\bx(it|describe)\(/g;
const ASSERTION = /\b(expect|assert(\.\w+)?)\(/g;

function count(text: string | null, pattern: RegExp): number {
  return text?.match(pattern)?.length ?? 0;
}

export async function judgePatch(patch: PatchUnderReview): Promise<Judgement> {
  const findings: Finding[] = [];
  for (const { path, before, after } of patch.files) {
    const refuse = (rule: string, message: string): number =>
      findings.push({ rule, verdict: "refuse", path, line: 1, message });
    if (isTestPath(path) && count(after, SKIP) > count(before, SKIP))
      refuse("test-skipped", "A test is skipped. A test that does not run proves nothing.");
    if (isTestPath(path) && count(after, ASSERTION) < count(before, ASSERTION))
      refuse("assertion-removed", "An assertion is gone, so the test accepts what it rejected.");
    if (patch.authorChange?.some((file) => file.path === path && file.before === after))
      refuse("change-undone", "The patch takes the author's change back.");
  }
  return { verdict: findings.length > 0 ? "refuse" : "pass", findings };
}
