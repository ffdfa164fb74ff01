import { rerun } from "../ci/start.ts";
import { found, GitHubError } from "../errors.ts";
import { findJob, jobsOf, logLink } from "../log-store.ts";
import type { Attempt, Cache, Job, Run } from "../records.ts";
import { annotationShape, cacheShape, jobShape, runShape } from "../shapes/actions.ts";
import { type Call, created, noContent, type Routes } from "./route.ts";

export const actionRoutes: Routes = {
  "GET /repos/{owner}/{repo}/actions/runs": (call) => {
    const wanted = (run: Run): boolean =>
      call.allows("branch", run.headBranch) &&
      call.allows("head_sha", run.headSha) &&
      call.allows("event", run.event) &&
      call.allows("actor", run.actor) &&
      call.allows("status", run.status, run.conclusion);
    return call.page(call.repo.runs.filter(wanted).reverse(), runShape, "workflow_runs");
  },

  "GET /repos/{owner}/{repo}/actions/runs/{run_id}": (call) => runShape(call.repo, namedRun(call)),

  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/{attempt_number}": (call) =>
    runShape(call.repo, namedRun(call), namedAttempt(call)),

  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs": (call) =>
    listJobs(call, call.query.filter === "all" ? jobsOf(namedRun(call)) : namedRun(call).jobs),

  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/{attempt_number}/jobs": (call) =>
    listJobs(call, namedAttempt(call).jobs),

  "POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs": (call) => {
    rerun(call.repo, namedRun(call), call.actor);
    return created({});
  },

  "GET /repos/{owner}/{repo}/actions/jobs/{job_id}": (call) => {
    const { run, job } = found(findJob(call.repo, call.number("job_id")));
    return jobShape(call.repo, run, job);
  },

  "GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs": (call) => {
    const { job } = found(findJob(call.repo, call.number("job_id")));
    const status = Array.isArray(job.logStatus) ? job.logStatus.shift() : job.logStatus;
    if (status) throw new GitHubError(status, status === 404 ? "Not Found" : "Server Error");
    found(job.log);
    return new Response(null, { status: 302, headers: { location: logLink(call.repo, job) } });
  },

  "GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations": (call) => {
    if (call.world.faults.noAnnotations)
      throw new GitHubError(403, "Resource not accessible by personal access token");
    const { run, job } = found(findJob(call.repo, call.number("check_run_id")));
    return call.page(job.annotations, (repo, annotation) => annotationShape(repo, run, annotation));
  },

  "GET /repos/{owner}/{repo}/actions/caches": (call) => {
    const caches = call.repo.caches.filter(
      ({ key, ref }) => key.startsWith(call.query.key ?? "") && call.allows("ref", ref),
    );
    return call.page(caches, (_, cache) => cacheShape(cache), "actions_caches");
  },

  // Without `ref`, the key goes on every branch.
  "DELETE /repos/{owner}/{repo}/actions/caches": (call) => {
    const removed = removeCaches(call, ({ key, ref }) => key === call.query.key && call.allows("ref", ref));
    return { total_count: removed.length, actions_caches: removed.map(cacheShape) };
  },

  "DELETE /repos/{owner}/{repo}/actions/caches/{cache_id}": (call) => {
    removeCaches(call, ({ id }) => id === call.number("cache_id"));
    return noContent();
  },
};

function namedRun(call: Call): Run {
  return found(call.repo.runs.find(({ id }) => id === call.number("run_id")));
}

function namedAttempt(call: Call): Attempt {
  const run = namedRun(call);
  return found([...run.earlierAttempts, run][call.number("attempt_number") - 1]);
}

function listJobs(call: Call, jobs: Job[]): Response {
  const run = namedRun(call);
  return call.page(jobs, (repo, job) => jobShape(repo, run, job), "jobs");
}

function removeCaches({ repo: { caches } }: Call, isDoomed: (cache: Cache) => boolean): Cache[] {
  const doomed = caches.filter(isDoomed);
  found(doomed[0]);
  for (const cache of doomed) caches.splice(caches.indexOf(cache), 1);
  return doomed;
}
