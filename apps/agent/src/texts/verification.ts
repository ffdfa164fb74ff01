import { describeSpend, type Spend } from "@regreen/model";
import type { CheckProof, Fix, Review, Unaddressed } from "@regreen/repair";
import type { StepVerdict } from "@regreen/replay";
import { code, paragraphs, prose, short, table } from "./markdown.ts";

/** Written by code alone, from what really ran. */
export function verificationText(
  { proof, method, origin }: Fix,
  unaddressed: Unaddressed[],
  spent: Spend,
): string {
  const { head, target, findings, review, sandboxed } = proof;
  const place = `${code(short(head))}${target ? ` merged with ${code(short(target))}` : ""}`;
  const maker =
    method === "model" ? "a model" : `the recipe ${code(method.slice("recipe:".length))}, with no model`;
  const reuse = {
    carried: ", and carried over from an earlier commit",
    remembered: " for an earlier failure, and remembered",
  };
  const facts = [
    `Guard: ${findings.length === 0 ? "no check is skipped, loosened or swallowed, as far as its rules can see" : "a person has to confirm the changed test"}.`,
    review && `Second review: ${reviewText(review, origin)}.`,
    ...unaddressed.map(
      ({ name, reason }) => `**Still failing:** ${code(name)}. ${prose(reason).replace(/\n+/g, " ")}`,
    ),
    `The patch was made by ${maker}${origin ? reuse[origin] : ""}.${spent.modelCalls > 0 ? ` Spent: ${describeSpend(spent)}.` : ""}`,
    !sandboxed && "The commands ran without a sandbox.",
  ];
  return paragraphs(
    ...proof.checks.map((check) => checkText(check, place)),
    facts
      .filter(Boolean)
      .map((fact) => `- ${fact}`)
      .join("\n"),
  );
}

function reviewText({ verdict, note, partial }: Review, origin: Fix["origin"]): string {
  if (verdict === "not-run") return `not run (${prose(note)})`;
  const when = origin === "remembered" ? ", when the patch was made for another change" : "";
  return `no objection from ${code(note)}${when}${partial ? ". It was not shown binary or generated files, or the end of a very long patch" : ""}`;
}

function checkText(check: CheckProof, place: string): string {
  const { name, kind, obstacle = "", tools, ciUrl } = check;
  if (kind === "ci")
    return `${code(name)}: proof **ci**. The job cannot be replayed here, so it ran in the real CI with this patch, and [passed](${ciUrl}). ${prose(obstacle)}`;
  if (kind === "unverified")
    return `${code(name)}: **unverified**. Nothing was run with this patch. ${prose(obstacle)}`;
  const rows = check.after
    .filter(isWorthShowing)
    .map((step) => [code(step.command), withoutPatch(check, step), withPatch(step)]);
  return paragraphs(
    `${code(name)}: proof **replayed**, on a fresh checkout of ${place}${tools.length > 0 ? `, with ${tools.join(", ")}` : ""}.`,
    table(["step", "without the patch", "with the patch"], rows),
  );
}

/** Actions such as checkout have nothing to do here, and would only pad the table. */
function isWorthShowing({ status, role, command }: StepVerdict): boolean {
  return (
    role !== "setup" ||
    status === "failed" ||
    status === "environment" ||
    status === "not-run" ||
    !/^[\w.-]+\/[\w./-]+(@\S+)?$/.test(command)
  );
}

function withoutPatch({ before, without }: CheckProof, { index }: StepVerdict): string {
  if (index === before?.step)
    return `**failed**${before.runs > 1 ? " twice" : ""}, exit code ${before.exitCode}`;
  const status = without[index] ?? "not-run";
  return status === "not-run" || status === "environment" ? "not run" : status;
}

function withPatch({ status, reason, tests, report }: StepVerdict): string {
  const totals = tests?.totals;
  if (status === "passed")
    return totals
      ? `passed (${totals.passed} ${totals.passed === 1 ? "test" : "tests"}${totals.skipped > 0 ? `, ${totals.skipped} skipped` : ""})`
      : "passed";
  if (status === "failed") return `**failed**: ${code(report?.cause ?? "")}`;
  const label = {
    skipped: "skipped",
    "not-run": "**not run**",
    environment: "**not run** (a fault of Regreen's environment)",
  }[status];
  return reason ? `${label}: ${prose(reason)}` : label;
}
