import { openPullsFrom } from "../pulls.ts";
import type { Annotation, Attempt, Cache, Job, Progress, Pull, Run } from "../records.ts";
import type { RepoState } from "../world.ts";
import { identity, links, type Shape, userShape } from "./accounts.ts";
import { simpleCommitShape } from "./push.ts";
import { minimalRepositoryShape } from "./repository.ts";

export function runShape(repo: RepoState, run: Run, attempt: Attempt = run): Shape {
  const { world } = repo;
  const url = `${repo.apiUrl}/actions/runs/${run.id}`;
  const workflow = workflowShape(repo, run);
  // GitHub lists whatever is open from that branch now, and nothing for a fork.
  const pulls = run.headRepoId === repo.id ? openPullsFrom(repo, run.headBranch) : [];
  return {
    ...identity("WorkflowRun", run.id),
    ...{ name: run.name, path: run.path, event: run.event, run_number: run.number },
    ...{ run_attempt: attempt.attempt, status: attempt.status, conclusion: attempt.conclusion },
    ...{ head_sha: run.headSha, head_branch: run.headBranch, head_commit: simpleCommitShape(run.headCommit) },
    ...{ workflow_id: workflow.id, workflow_url: workflow.url, referenced_workflows: [] },
    display_title: run.pull ? repo.pull(run.pull).title : run.headCommit.message.split("\n")[0],
    actor: userShape(world, run.actor),
    triggering_actor: userShape(world, attempt.triggeredBy),
    pull_requests: pulls.map((pull) => minimalPullShape(repo, pull)),
    repository: minimalRepositoryShape(repo),
    head_repository: minimalRepositoryShape(world.repoById(run.headRepoId)),
    url,
    html_url: `${repo.htmlUrl}/actions/runs/${run.id}`,
    ...links(url, {
      jobs: "/jobs",
      logs: "/logs",
      artifacts: "/artifacts",
      cancel: "/cancel",
      rerun: "/rerun",
    }),
    previous_attempt_url: attempt.attempt > 1 ? `${url}/attempts/${attempt.attempt - 1}` : null,
    check_suite_id: run.id,
    check_suite_node_id: identity("CheckSuite", run.id).node_id,
    check_suite_url: `${repo.apiUrl}/check-suites/${run.id}`,
    created_at: run.createdAt,
    run_started_at: attempt.startedAt,
    updated_at: attempt.completedAt ?? attempt.startedAt,
  };
}

export function workflowShape(repo: RepoState, { name, path }: Run): Shape {
  const id = repo.world.idOf("workflow", `${repo.id}/${path}`);
  return {
    ...identity("Workflow", id),
    ...{ name, path, state: "active", created_at: repo.createdAt, updated_at: repo.createdAt },
    url: `${repo.apiUrl}/actions/workflows/${id}`,
    html_url: `${repo.htmlUrl}/blob/${repo.settings.defaultBranch}/${path}`,
    badge_url: `${repo.htmlUrl}/workflows/${encodeURIComponent(name)}/badge.svg`,
  };
}

export function jobShape(repo: RepoState, run: Run, job: Job): Shape {
  const hadRunner = job.status === "in_progress" || job.steps.length > 0;
  return {
    ...identity("CheckRun", job.id),
    ...progressShape(job),
    ...{ name: job.name, labels: [...job.labels], created_at: job.startedAt },
    ...{ run_id: run.id, run_attempt: job.attempt, workflow_name: run.name },
    ...{ head_sha: run.headSha, head_branch: run.headBranch },
    steps: job.steps.map((step) => ({ number: step.number, name: step.name, ...progressShape(step) })),
    url: `${repo.apiUrl}/actions/jobs/${job.id}`,
    ...links(repo.apiUrl, { run: `/actions/runs/${run.id}`, check_run: `/check-runs/${job.id}` }),
    html_url: `${repo.htmlUrl}/actions/runs/${run.id}/job/${job.id}`,
    ...(hadRunner
      ? {
          runner_id: 1,
          runner_name: "GitHub Actions 1",
          runner_group_id: 0,
          runner_group_name: "GitHub Actions",
        }
      : { runner_id: null, runner_name: null, runner_group_id: null, runner_group_name: null }),
  };
}

export function annotationShape(repo: RepoState, run: Run, annotation: Annotation): Shape {
  const { message, path = ".github", line = 1, level = "failure" } = annotation;
  return {
    ...{ path, start_line: line, end_line: line, start_column: null, end_column: null },
    ...{ annotation_level: level, title: "", message, raw_details: "" },
    blob_href: `${repo.htmlUrl}/blob/${run.headSha}/${path}`,
  };
}

export function cacheShape({ id, key, ref, createdAt }: Cache): Shape {
  return {
    id,
    key,
    ref,
    version: "1",
    size_in_bytes: 1024,
    created_at: createdAt,
    last_accessed_at: createdAt,
  };
}

function progressShape({ status, conclusion, startedAt, completedAt }: Progress): Shape {
  return { status, conclusion, started_at: startedAt, completed_at: completedAt };
}

function minimalPullShape(repo: RepoState, pull: Pull): Shape {
  const home = { id: repo.id, name: repo.name, url: repo.apiUrl };
  return {
    id: pull.id,
    number: pull.number,
    url: `${repo.apiUrl}/pulls/${pull.number}`,
    head: { ref: pull.head, sha: pull.headSha, repo: home },
    base: { ref: pull.base, sha: pull.baseSha, repo: home },
  };
}
