import { formatExcerpt, type LogReport } from "@regreen/logs";
import { ModelError } from "@regreen/model";
import { type Candidate, type Fix, type RememberedCase, standingOf } from "@regreen/repair";
import type { Case } from "../../store/case-store.ts";
import type { SessionFlow } from "../session-flow.ts";

const EXCERPT_CHARACTERS = 3000;
const MAX_CASES_IN_PROMPT = 3;

export function asCandidate(
  { patch, method, explanation, proof }: Fix,
  origin: Candidate["origin"],
): Candidate {
  return { patch, method, explanation, origin, review: proof.review };
}

/** Stored patches for the very same failures, and similar cases for the model to read. */
export async function recall(
  flow: SessionFlow,
  reports: LogReport[],
): Promise<{ candidates: Candidate[]; cases: RememberedCase[] }> {
  const { services, repo } = flow.turn;
  const elsewhere = (found: Case[]): Case[] => found.filter(({ session }) => session !== flow.session.id);
  const exact = elsewhere(
    reports.flatMap(({ fingerprint }) => services.cases.withFingerprint(repo, fingerprint)),
  );
  const rejected = new Set(exact.filter(({ reception }) => reception === "rejected").map(changeOf));
  // A recipe is quicker to run again than its old patch is to try.
  const worthTrying = exact.filter(
    (past) => past.candidate.method === "model" && !rejected.has(changeOf(past)),
  );
  const best = worthTrying.find(({ reception }) => reception === "accepted") ?? worthTrying[0];

  const similar: Case[] = [];
  for (const report of reports.filter(({ symptom }) => !symptom && !best)) {
    const embedding = await embed(flow, report);
    if (embedding)
      similar.push(...services.cases.withSimilarMeaning(repo, embedding.embedder, embedding.embedding));
    similar.push(...services.cases.withSimilarWords(repo, [report.cause, ...report.failedTests].join(" ")));
  }
  const distinct = [...new Map([...exact, ...elsewhere(similar)].map((past) => [past.id, past])).values()];
  return {
    candidates: best ? [best.candidate] : [],
    cases: distinct.slice(0, MAX_CASES_IN_PROMPT).map(forPrompt),
  };
}

/** Only what was proven on trusted code is ever tried or shown again. The rest is kept for its reception. */
export async function remember(flow: SessionFlow, fix: Fix, trusted: boolean): Promise<void> {
  const { session, work, turn } = flow;
  const mended = work.diagnosed.filter(({ name }) => fix.proof.checks.some((check) => check.name === name));
  const rows = await Promise.all(
    mended.map(async ({ report, diagnosis }) => ({
      repo: session.repo,
      session: session.id,
      subject: session.subject,
      fingerprint: report.fingerprint,
      trusted: trusted && standingOf(fix) === "fixed",
      reception: "open" as const,
      excerpt: essenceOf(report),
      diagnosis: { ...diagnosis, root_cause: fix.explanation.cause },
      candidate: asCandidate(fix, "remembered"),
      proof: fix.proof.checks.map(({ name, kind }) => `${name}: ${kind}`).join("; "),
      createdAt: Date.now(),
      ...(fix.method === "model" && (await embed(flow, report))),
    })),
  );
  turn.services.cases.replaceOpen(session.id, rows);
}

function essenceOf({ cause, failedTests, excerpt }: LogReport): string {
  return [cause, ...failedTests.slice(0, 10), formatExcerpt(excerpt).slice(-EXCERPT_CHARACTERS)].join("\n");
}

/** The lines that a patch removes and adds, wherever they stand. */
function changeOf({ candidate }: Case): string {
  return candidate.patch.diff.match(/^[-+].*$/gm)?.join("\n") ?? "";
}

function forPrompt({ excerpt, diagnosis, candidate, reception, fingerprint }: Case): RememberedCase {
  return {
    excerpt,
    diagnosis,
    reception,
    fingerprint,
    cause: diagnosis.root_cause,
    diff: candidate.patch.diff,
  };
}

async function embed(
  flow: SessionFlow,
  report: LogReport,
): Promise<{ embedder: string; embedding: Buffer } | undefined> {
  const { embedder } = flow.turn.services;
  try {
    const [vector] = (await embedder?.embed([essenceOf(report)], flow.turn.signal)) ?? [];
    return (
      vector &&
      embedder && {
        embedder: embedder.name,
        embedding: Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength),
      }
    );
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    flow.note("memory", `Going on without embeddings: ${error.message}`);
    return undefined;
  }
}
