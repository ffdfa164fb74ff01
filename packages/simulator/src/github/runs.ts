import { announce } from "./announce.ts";
import { GitHubError } from "./errors.ts";
import type { Attempt, Conclusion, Job, Progress, Pull, Run } from "./records.ts";
import { jobShape, runShape, workflowShape } from "./shapes/actions.ts";
import type { RepoState } from "./world.ts";

/** What a run tests. */
export type RunSubject = Pick<
  Run,
  "event" | "actor" | "ref" | "headSha" | "headBranch" | "headRepoId" | "testedSha" | "pull"
>;

export function pullSubject(pull: Pull, actor: string): RunSubject {
  const { number, headSha, headRepoId } = pull;
  const head = { headSha, headRepoId, headBranch: pull.head, testedSha: pull.mergeSha ?? headSha };
  return { event: "pull_request", actor, ref: `refs/pull/${number}/merge`, pull: number, ...head };
}

export function queued(repo: RepoState): Progress {
  return { status: "queued", conclusion: null, startedAt: repo.world.time(), completedAt: null };
}

export function complete(repo: RepoState, progress: Progress, conclusion: Conclusion): void {
  Object.assign(progress, { status: "completed", conclusion, completedAt: repo.world.time() });
}

export function startRun(
  repo: RepoState,
  fields: RunSubject & Pick<Run, "name" | "path" | "staged" | "problem">,
): Run {
  const run: Run = {
    ...fields,
    ...queued(repo),
    id: repo.world.nextId(),
    number: repo.runs.filter(({ path }) => path === fields.path).length + 1,
    headCommit: repo.git.commit(fields.headSha),
    createdAt: repo.world.time(),
    attempt: 1,
    triggeredBy: fields.actor,
    jobs: [],
    earlierAttempts: [],
  };
  repo.runs.push(run);
  announceRun(repo, run, "requested");
  return run;
}

export function queueJob(
  repo: RepoState,
  run: Run,
  fields: Pick<Job, "name" | "key" | "needs" | "labels">,
): Job {
  const empty = { outputs: {}, steps: [], annotations: [] };
  const job: Job = { ...fields, ...queued(repo), ...empty, id: repo.world.nextId(), attempt: run.attempt };
  run.jobs.push(job);
  announceJob(repo, run, job);
  return job;
}

export function startJob(repo: RepoState, run: Run, job: Job): void {
  if (run.status === "queued") {
    run.status = "in_progress";
    announceRun(repo, run, "in_progress");
  }
  job.status = "in_progress";
  job.startedAt = repo.world.time();
  announceJob(repo, run, job);
}

export function endJob(repo: RepoState, run: Run, job: Job, conclusion: Conclusion): void {
  complete(repo, job, conclusion);
  announceJob(repo, run, job);
}

export function endRun(repo: RepoState, run: Run, conclusion: Conclusion = overall(run.jobs)): void {
  complete(repo, run, conclusion);
  announceRun(repo, run, "completed");
}

/** The worst of some jobs' conclusions. */
export function overall(jobs: Job[]): Conclusion {
  const order: Conclusion[] = ["failure", "timed_out", "cancelled", "success"];
  return order.find((conclusion) => jobs.some((job) => job.conclusion === conclusion)) ?? "skipped";
}

/**
 * Opens the next attempt for the named jobs, or else the failed ones, and those that need them. Returns them.
 * The others appear in the new attempt under new ids with their old times, as on GitHub.
 */
export function nextAttempt(repo: RepoState, run: Run, actor: string, names?: string[]): Job[] {
  if (run.status !== "completed") throw new GitHubError(403, "This workflow is already running");
  const failed = (job: Job): boolean => job.conclusion !== "success" && job.conclusion !== "skipped";
  const again = new Set(run.jobs.filter((job) => (names ? names.includes(job.name) : failed(job))));
  if (again.size === 0) throw new GitHubError(403, "This workflow run cannot be retried");
  for (const { key } of again) {
    for (const job of run.jobs) if (job.needs.includes(key)) again.add(job);
  }
  const { status, conclusion, startedAt, completedAt, attempt, triggeredBy, jobs } = run;
  run.earlierAttempts.push({ status, conclusion, startedAt, completedAt, attempt, triggeredBy, jobs });
  const kept = jobs.filter((job) => !again.has(job));
  const next: Attempt = {
    ...queued(repo),
    attempt: attempt + 1,
    triggeredBy: actor,
    jobs: kept.map((job) => ({ ...job, id: repo.world.nextId(), attempt: attempt + 1 })),
  };
  Object.assign(run, next);
  return [...again];
}

function announceRun(repo: RepoState, run: Run, action: string): void {
  const fields = { workflow_run: runShape(repo, run), workflow: workflowShape(repo, run) };
  const summary = `run ${run.name} on ${run.headBranch}: ${run.conclusion ?? run.status}`;
  announce(repo, { type: `workflow_run.${action}`, actor: run.triggeredBy, summary, fields });
}

function announceJob(repo: RepoState, run: Run, job: Job): void {
  const fields = { workflow_job: jobShape(repo, run, job) };
  const summary = `job ${job.name} on ${run.headBranch}: ${job.conclusion ?? job.status}`;
  announce(repo, { type: `workflow_job.${job.status}`, actor: run.triggeredBy, summary, fields });
}
