import type { ExcerptLine, LogReport } from "@regreen/logs";
import { type Fix, standingOf } from "@regreen/repair";
import { wholeFix } from "../proposal.ts";
import type { Proposal, Session } from "../session.ts";
import { code, codeBlock, folded, paragraphs, prose, short } from "./markdown.ts";
import { verificationText } from "./verification.ts";

const EXCERPT_LINES = 40;

export function pullRequestText(session: Session, proposal: Proposal): { title: string; body: string } {
  const fix = wholeFix(proposal);
  const { title, cause } = fix.explanation;
  const body = paragraphs(
    caveatText(fix),
    "## Repro",
    reproText(session, proposal),
    "## Cause",
    prose(cause),
    "## Fix",
    prose(fix.explanation.fix),
    "## Verification",
    verificationText(fix, proposal.unaddressed, session.spent),
    "---",
    "With write access, comment here to ask Regreen for a change or an explanation.",
  );
  return { title: standingOf(fix) === "unverified" ? `Unverified: ${title}` : title, body };
}

/** What a reader must know before anything else. */
export function caveatText(fix: Fix): string {
  const { findings, checks } = fix.proof;
  const stillFailing = checks.flatMap(({ after }) => after.filter(({ status }) => status === "failed"));
  return paragraphs(
    stillFailing.length > 0 &&
      `**CI will stay red.** The patch mends the step that failed, and a later one fails too: ${stillFailing.map(({ command }) => code(command)).join(", ")}.`,
    standingOf(fix) === "unverified" &&
      "**Unverified.** The failing job cannot be replayed here, so this is only a suggestion until it passes in the real CI.",
    findings.length > 0 &&
      "**Needs review: is the new expected behaviour what you meant?** This patch changes what a test expects. If the new value is the bug, do not take it.",
    findings.map(({ path, line, message }) => `- ${code(`${path}:${line}`)}: ${prose(message)}`).join("\n"),
    findings.length > 0 && `The model's reason: ${prose(fix.explanation.justification ?? "")}`,
  );
}

export function reproText({ work, branch }: Session, { fix, checks }: Proposal): string {
  const described = fix.proof.checks.map(({ name, before }) => {
    const failure = work.failures.find(({ job }) => job.name === name);
    const report = before?.report ?? checks.find(({ plan }) => plan.name === name)?.report;
    const alike =
      work.failures.filter((other) => other.report.fingerprint === failure?.report.fingerprint).length - 1;
    const job = failure ? `[${code(name)}](${failure.job.url})` : code(name);
    return paragraphs(
      `${job} failed on ${code(branch)} at ${code(short(failure?.headSha ?? work.head))}${alike > 0 ? `, like ${alike} more ${alike === 1 ? "job" : "jobs"}` : ""}.${before ? " To see it:" : ""}`,
      before && codeBlock(before.command, "sh"),
      report && outputText(report),
    );
  });
  return paragraphs(...described);
}

export function outputText({ excerpt, cause }: LogReport): string {
  if (excerpt.length === 0) return "";
  return folded(
    "Output",
    codeBlock(
      aroundCause(excerpt, cause)
        .map(({ text }) => text.slice(0, 300))
        .join("\n"),
    ),
  );
}

function aroundCause(excerpt: ExcerptLine[], cause: string): ExcerptLine[] {
  const at = cause
    ? excerpt.findLastIndex(
        ({ text }) => text.trim().length > 10 && (text.includes(cause) || cause.includes(text.trim())),
      )
    : -1;
  const start = Math.max(
    0,
    Math.min(at === -1 ? excerpt.length : at - EXCERPT_LINES / 2, excerpt.length - EXCERPT_LINES),
  );
  return excerpt.slice(start, start + EXCERPT_LINES);
}
