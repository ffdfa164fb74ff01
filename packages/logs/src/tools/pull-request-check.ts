import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";

const COMPLAINT =
  /^(?:Error: )?(?:(?:The )?(?:PR|[Pp]ull [Rr]equest)(?:'s)? (?:title|description|body)|Description) (?:lacks|must|does not|is (?:missing|empty|too)|should)\b|^No release type found in pull request title/;

export function readPullRequestCheck(output: Line[]): Finding | undefined {
  return stated({ category: "unknown", symptom: "pr-metadata" }, output, COMPLAINT);
}
