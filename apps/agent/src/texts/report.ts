import { describeSpend } from "@regreen/model";
import type { DiagnosedCheck, Ruling } from "@regreen/repair";
import { wholeFix } from "../proposal.ts";
import type { Session } from "../session.ts";
import { code, foldedDiff, paragraphs, prose, short } from "./markdown.ts";
import { outputText } from "./pull-request.ts";

export const NO_CI_TEXT =
  "**CI did not start** on this pull request's latest commit, so the real CI has not confirmed it. Likely causes: " +
  "no workflow runs for this branch or these paths, the run waits for approval, or Regreen uses a workflow's " +
  "`GITHUB_TOKEN`, whose pushes start no run.";

/** For a failure that gets words and no patch. */
export function reportText(
  session: Session,
  ruling: Ruling,
  diagnosed: DiagnosedCheck[],
  diff?: string,
  verdict?: string,
): string {
  const spent = session.spent.modelCalls > 0 ? `, spent: ${describeSpend(session.spent)}` : "";
  return paragraphs(
    `**${verdict ?? `Regreen has no fix for ${code(short(session.work.head))}.`}**`,
    prose(ruling.reason),
    ...diagnosed.map((check) => diagnosisText(session, check)),
    diff && foldedDiff("The patch, as text", diff),
    `Rule: ${code(ruling.rule)}${spent}.`,
  );
}

function diagnosisText({ work }: Session, { name, report, diagnosis }: DiagnosedCheck): string {
  const url = work.failures.find(({ job }) => job.name === name)?.job.url;
  const { root_cause, suggestion, category, source } = diagnosis;
  const cause = source === "rules" ? root_cause && code(root_cause) : prose(root_cause);
  const noEvidence =
    report.excerpt.length === 0 && "Its log is missing or empty, and no annotation tells more.";
  return paragraphs(
    `${url ? `[${code(name)}](${url})` : code(name)} (${category.replace("_", " ")}): ${noEvidence || cause}`,
    suggestion && `Suggestion, unverified:\n\n${prose(suggestion)}`,
    outputText(report),
  );
}

export function explanationText(session: Session): string {
  const { outcome, state, rule, reason, work } = session;
  const explanation = work.proposal && wholeFix(work.proposal).explanation;
  return paragraphs(
    `**${outcome ?? state}** (${code(rule ?? state)}): ${prose(reason ?? "")}`,
    explanation && prose(`${explanation.cause}\n\n${explanation.fix}`),
    ...work.diagnosed.map((check) => diagnosisText(session, check)),
  );
}

export function conflictText(paths: string[]): string {
  const listed = paths.slice(0, 50).map((path) => `- ${code(path)}`);
  const more = paths.length > listed.length && `and ${paths.length - listed.length} more.`;
  return paragraphs(
    "**This branch conflicts with its target**, so CI cannot test it and Regreen cannot prove a fix. The conflicts are in:",
    listed.join("\n"),
    more,
  );
}

export function inheritedText(target: string, mended: boolean): string {
  return mended
    ? `**Update this branch from ${code(target)}.** The failure came from there, and has been fixed there. A rerun would test the old code again.`
    : `**This failure is inherited:** ${code(target)} fails in the same way, so this pull request did not cause it. The fix belongs on ${code(target)}.`;
}

export function withdrawnText(reason: string): string {
  return `**No longer current.** ${reason}`;
}

export function flakyText(reason: string, history: { test: string; times: number }[]): string {
  if (history.length === 0) return paragraphs("**Passed on a rerun.** Nothing was changed.", prose(reason));
  const tests = history
    .slice(0, 20)
    .map(
      ({ test, times }) => `- ${code(test)}: ${times <= 1 ? "the first time" : `${times} times`} in 30 days`,
    );
  return paragraphs(
    "**Flaky:** these tests failed, then passed when Regreen ran the same commit again. Nothing was changed.",
    tests.join("\n"),
  );
}
