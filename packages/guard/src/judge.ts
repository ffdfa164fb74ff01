import { type Review, readPatch } from "./review.ts";
import { assertions } from "./rules/assertions.ts";
import { bypassedCommands } from "./rules/bypassed-commands.ts";
import { bypassedJobs } from "./rules/bypassed-jobs.ts";
import { checkScripts } from "./rules/check-scripts.ts";
import { deletedTests } from "./rules/deleted-tests.ts";
import { environmentSniffing } from "./rules/environment-sniffing.ts";
import { focusedTests } from "./rules/focused-tests.ts";
import { hardCoding } from "./rules/hard-coding.ts";
import { obstructed } from "./rules/obstructed.ts";
import { relaxedSettings } from "./rules/relaxed-settings.ts";
import { stubs } from "./rules/stubs.ts";
import { suppressions } from "./rules/suppressions.ts";
import { swallowedFailures } from "./rules/swallowed-failures.ts";
import { tampering } from "./rules/tampering.ts";
import { testConditions } from "./rules/test-conditions.ts";
import { testData } from "./rules/test-data.ts";
import { testInputs } from "./rules/test-inputs.ts";
import { undoneChange } from "./rules/undone-change.ts";
import type { Finding, Judgement, PatchUnderReview } from "./types.ts";

type Rule = (review: Review) => Finding[] | Promise<Finding[]>;

const RULES: Rule[] = [
  undoneChange,
  deletedTests,
  focusedTests,
  obstructed,
  assertions,
  swallowedFailures,
  checkScripts,
  tampering,
  stubs,
  environmentSniffing,
  hardCoding,
  suppressions,
  relaxedSettings,
  bypassedCommands,
  bypassedJobs,
  testConditions,
  testInputs,
  testData,
];

/** Says whether a patch fixes a failure or only hides it. Refusals come first among the findings. */
export async function judgePatch(patch: PatchUnderReview): Promise<Judgement> {
  const review = await readPatch(patch);
  const found = (await Promise.all(RULES.map((rule) => rule(review)))).flat();
  const findings = oneForEachLine(found.toSorted(bySeverityAndPlace));
  return { verdict: findings[0]?.verdict ?? "pass", findings };
}

function bySeverityAndPlace(a: Finding, b: Finding): number {
  return (
    Number(b.verdict === "refuse") - Number(a.verdict === "refuse") ||
    Number(a.path > b.path) - Number(a.path < b.path) ||
    a.line - b.line
  );
}

/** One skip may stop many tests, and one edit may trip several rules; a line's refusals say all that matters. */
function oneForEachLine(findings: Finding[]): Finding[] {
  const lines = Map.groupBy(findings, ({ path, line }) => `${line} ${path}`);
  const kept = [...lines.values()].flatMap((group) => {
    const gravest = group.filter((each) => each.verdict === group[0]?.verdict);
    return [...Map.groupBy(gravest, (each) => each.rule).values()].map(([first]) => first);
  });
  const keptSet = new Set(kept);
  return findings.filter((each) => keptSet.has(each));
}
