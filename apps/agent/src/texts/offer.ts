import { NOTHING_SPENT } from "@regreen/model";
import { type Fix, standingOf } from "@regreen/repair";
import type { Proposal, Session } from "../session.ts";
import { code, folded, foldedDiff, paragraphs, prose, short } from "./markdown.ts";
import { caveatText, reproText } from "./pull-request.ts";
import { verificationText } from "./verification.ts";

/** The proxy puts the diff, and the commands that take it, between the two. */
interface OfferText {
  body: string;
  details: string;
}

const NOUNS = {
  fixed: "a proven fix",
  "needs-review": "a patch that needs your review",
  unverified: "an unverified suggestion",
};

function headline(fix: Fix): string {
  const jobs = fix.proof.checks.map(({ name }) => code(name)).join(", ");
  return `**Regreen has ${NOUNS[standingOf(fix)]}** for ${jobs}`;
}

function proofText(fix: Fix): string {
  return folded("Verification", verificationText(fix, [], NOTHING_SPENT));
}

export function offerText(session: Session, proposal: Proposal): OfferText {
  const { fix, unaddressed } = proposal;
  const stillFailing =
    unaddressed.length > 0 && `It does not mend ${unaddressed.map(({ name }) => code(name)).join(", ")}.`;
  return {
    body: paragraphs(
      `${headline(fix)} at ${code(short(fix.patch.base))}.`,
      caveatText(fix),
      prose(fix.explanation.cause),
      prose(fix.explanation.fix),
      stillFailing,
    ),
    details: folded(
      "Repro and verification",
      paragraphs(reproText(session, proposal), verificationText(fix, unaddressed, session.spent)),
    ),
  };
}

export function pointerText({ fix, forCiProof }: Proposal, number: number): string {
  return forCiProof
    ? `${headline(fix)}. The real CI is trying it in the draft #${number}.`
    : `${headline(fix)} in #${number}.`;
}

export function appliedText(fix: Fix, commit: string): string {
  return landedText(`**Applied** as ${short(commit)}`, fix);
}

export function resolvedText({ fix }: Proposal): string {
  return landedText("**Resolved.** The patch has landed, and CI is green", fix);
}

/** It replaces the offer, so it keeps what was changed and how that was proven. */
function landedText(verdict: string, fix: Fix): string {
  return paragraphs(
    `${verdict}: ${prose(fix.explanation.title)}`,
    foldedDiff("The patch", fix.patch.diff),
    proofText(fix),
  );
}

export function followUpText(fix: Fix, commit: string, reply: string | undefined): string {
  return paragraphs(
    `**Pushed** ${short(commit)}: ${prose(fix.explanation.title)}`,
    caveatText(fix),
    prose(reply || fix.explanation.fix),
    proofText(fix),
  );
}

export function followUpOfferText(fix: Fix, reply: string | undefined): OfferText {
  const body = paragraphs(
    `**A follow-up is ready:** ${prose(fix.explanation.title)}`,
    caveatText(fix),
    prose(reply || fix.explanation.fix),
  );
  return { body, details: proofText(fix) };
}
