import { type FileVersions, type Finding, isTestPath, judgePatch } from "@regreen/guard";
import { buildTree, changedFiles, type Mirror, type Patch } from "@regreen/workspace";
import type { RepairContext } from "../context.ts";
import type { Target } from "../examine.ts";
import type { Explanation } from "../types.ts";
import type { Rejection } from "./rejection.ts";
import { stepStatusAt } from "./replay-proof.ts";

/** Runs the guard. Gives its open questions, or refuses the patch. */
export async function guardPatch(
  context: RepairContext,
  targets: Target[],
  patch: Patch,
): Promise<Finding[] | Rejection> {
  const { mirror, request } = context;
  const { base, head } = request.author;
  const [files, authorChange, relatedTests] = await Promise.all([
    fileVersions(mirror, patch.base, patch.tree),
    base ? fileVersions(mirror, base, head) : undefined,
    failingTests(context, targets),
  ]);
  const { verdict, findings } = await judgePatch({ files, authorChange, relatedTests });
  if (verdict !== "refuse") context.progress("guard", verdict);
  if (verdict !== "refuse") return findings;
  const refused = findings.filter((finding) => finding.verdict === "refuse");
  return { rule: "guard", reason: `The guard refused the patch.\n${listFindings(refused)}` };
}

/** A changed expectation must be tied to the author's change: in words, and by failing on the code before it. */
export async function checkJustified(
  context: RepairContext,
  targets: Target[],
  patch: Patch,
  explanation: Explanation,
  findings: Finding[],
): Promise<Rejection | undefined> {
  const refuse = (why: string): Rejection => ({
    rule: "unjustified",
    reason: `The patch changes what a test expects, and ${why}.\n${listFindings(findings)}`,
  });
  if (!explanation.justification?.trim()) {
    return {
      ...refuse("does not tie that to the author's change"),
      detail:
        "Fix the source instead, or give a `justification` that points to the line of the author's diff or description that asks for the new value.",
    };
  }
  const { mirror, request } = context;
  const { base } = request.author;
  if (!base) return refuse("there is no earlier code to try the changed test on");

  const isTest = (path: string): boolean =>
    isTestPath(path) || findings.some((finding) => finding.path === path);
  const tree = await buildTree(mirror, { base, files: patch.files.filter(({ path }) => isTest(path)) });
  const oldCodeNewTests = await mirror.commit(tree, [base], "The changed tests, before the author's change");
  for (const { check, red } of targets) {
    if ("step" in red && (await stepStatusAt(context, check.plan, oldCodeNewTests, red.step)) === "failed")
      return undefined;
  }
  return refuse(
    "the changed test was not seen to fail on the code before the author's change, so it does not pin that change down",
  );
}

function listFindings(findings: Finding[]): string {
  return findings
    .map(({ rule, path, line, message }) => `- ${rule} at ${path}:${line}: ${message}`)
    .join("\n");
}

async function fileVersions(mirror: Mirror, from: string, to: string): Promise<FileVersions[]> {
  const changed = await changedFiles(mirror, from, to);
  return changed.map(({ path, before, after }) => ({
    path,
    before: before?.toString() ?? null,
    after: after?.toString() ?? null,
  }));
}

async function failingTests(
  { mirror, tested }: RepairContext,
  targets: Target[],
): Promise<{ path: string; text: string }[]> {
  const mentioned = targets.flatMap(({ report }) => report.files.map(({ path }) => path)).filter(isTestPath);
  if (mentioned.length === 0) return [];
  // Logs name files from the step's own folder, or by an absolute path.
  const sameFile = (path: string, mention: string): boolean =>
    `/${path}`.endsWith(`/${mention}`) || mention.endsWith(`/${path}`);
  const all = await mirror.files(tested).list("");
  const paths = all.filter((path) => mentioned.some((mention) => sameFile(path, mention))).slice(0, 20);
  const contents = await mirror.readBlobs(paths.map((path) => `${tested}:${path}`));
  return paths.map((path, index) => ({ path, text: contents[index]?.toString() ?? "" }));
}
