import { styleText } from "node:util";
import { describeSpend, type Spend } from "@regreen/model";
import type { CheckProof, Explanation, Fix, Proof, RepairResult } from "@regreen/repair";
import { colourDiff, printable } from "../terminal.ts";

/** What `fix --json` prints. */
export interface Verdict {
  outcome: "fixed" | "needs-review" | "not-fixed" | "already-green";
  reason: string;
  patch: string | null;
  modelCalls: number;
  rule?: string;
  applied: boolean;
  spent: Spend;
  explanation?: Explanation;
  proof?: Proof;
}

export function toVerdict(result: RepairResult): Verdict {
  const common = { patch: null, modelCalls: result.spent.modelCalls, applied: false, spent: result.spent };
  if (result.outcome === "already-green")
    return { outcome: "already-green", reason: "The check passes as it is.", ...common };
  if (result.outcome === "not-fixed") {
    const reason = [
      result.reason,
      ...result.diagnosed.map(({ report }) => `The failure: ${report.cause}`),
      result.sketch,
    ]
      .filter(Boolean)
      .join("\n\n");
    return { outcome: "not-fixed", reason, ...common, rule: result.rule };
  }
  if (result.outcome !== "fixed" && result.outcome !== "needs-review")
    throw new Error(`A local repair cannot end as ${result.outcome}.`);
  const { patch, explanation, proof } = result.fix;
  return {
    outcome: result.outcome,
    reason: reasonFor(result.fix),
    ...common,
    patch: patch.diff,
    explanation,
    proof,
  };
}

function reasonFor({ explanation, proof }: Fix): string {
  const questions = proof.findings.map(({ path, line, message }) => `${path}:${line}: ${message}`);
  const caveat =
    questions.length > 0
      ? [
          "The patch changes what a test expects. Is the new behaviour what you meant?",
          ...questions,
          explanation.justification,
        ]
      : [];
  return [...caveat, explanation.cause, explanation.fix].join("\n");
}

function describeProof({ before, after }: CheckProof): string[] {
  const red = `failed ${before?.runs === 2 ? "twice " : ""}without the patch`;
  return [
    `Proof: ${before?.command.split("\n", 1)[0]} ${red}, and passes with it on a fresh checkout.`,
    ...after.filter(({ status }) => status === "failed").map(({ name }) => `Still failing: ${name}`),
    ...after
      .filter(({ status }) => status === "not-run" || status === "environment")
      .map(({ name, reason }) => `Not run: ${name}. ${reason}`),
  ];
}

export function renderVerdict({
  outcome,
  reason,
  patch,
  rule,
  applied,
  spent,
  explanation,
  proof,
}: Verdict): string {
  const colour = {
    fixed: "green",
    "already-green": "green",
    "needs-review": "yellow",
    "not-fixed": "red",
  } as const;
  const headline = `${styleText(["bold", colour[outcome]], outcome)}${printable(explanation ? `: ${explanation.title}` : rule ? ` (${rule})` : "")}`;
  const hint =
    outcome === "fixed"
      ? "The checkout is unchanged; --apply would change it."
      : "The checkout is unchanged; --json gives the patch for git apply.";
  const facts = [
    ...(proof?.checks.flatMap(describeProof) ?? []),
    proof?.review?.verdict === "not-run" && `The second review was not run: ${proof.review.note}.`,
    spent.modelCalls > 0 && `Spent: ${describeSpend(spent)}.`,
    patch && (applied ? "Applied to the checkout." : hint),
  ];
  return [
    headline,
    printable(reason),
    patch && colourDiff(patch).trimEnd(),
    printable(facts.filter(Boolean).join("\n")),
  ]
    .filter(Boolean)
    .join("\n\n");
}
