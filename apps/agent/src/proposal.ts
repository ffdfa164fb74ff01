import { type Fix, summarise } from "@regreen/repair";
import type { Proposal } from "./session.ts";

export function latestFix({ fix, followUps }: Proposal): Fix {
  return followUps.at(-1) ?? fix;
}

/** A proposal's commits as one: the first title, every explanation and open question, and the latest proof. */
export function wholeFix(proposal: Proposal): Fix {
  const commits = [proposal.fix, ...proposal.followUps];
  const { method, explanation } = summarise(commits);
  const findings = commits.flatMap(({ proof }) => proof.findings);
  const { title, cause } = proposal.fix.explanation;
  return {
    ...proposal.fix,
    method,
    explanation: { ...explanation, title, cause },
    proof: { ...latestFix(proposal).proof, findings },
  };
}
