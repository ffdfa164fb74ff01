import type { Run } from "../records.ts";
import { shortName } from "../refs.ts";
import { simpleCommitShape } from "../shapes/push.ts";
import type { RepoState } from "../world.ts";

/** The plain values of the `github` context. Each is also a `GITHUB_*` variable. */
export function githubValues(repo: RepoState, run: Run): Record<string, string> {
  const pull = run.pull ? repo.pull(run.pull) : undefined;
  return {
    actor: run.actor,
    triggering_actor: run.triggeredBy,
    repository: repo.fullName,
    repository_owner: repo.owner,
    event_name: run.event,
    sha: run.testedSha,
    ref: run.ref,
    ref_name: shortName(run.ref).replace("refs/pull/", ""),
    ref_type: run.ref.startsWith("refs/tags/") ? "tag" : "branch",
    head_ref: pull?.head ?? "",
    base_ref: pull?.base ?? "",
    workflow: run.name,
    run_id: String(run.id),
    run_number: String(run.number),
    run_attempt: String(run.attempt),
    server_url: repo.world.urls.server,
    api_url: repo.world.urls.api,
  };
}

/** The much-used part of `github.event`. */
export function eventContext(repo: RepoState, run: Run): object {
  if (!run.pull) return { ref: run.ref, after: run.headSha, head_commit: simpleCommitShape(run.headCommit) };
  const { number, title, body, draft, author, head, base, baseSha } = repo.pull(run.pull);
  const headRepo = {
    full_name: repo.world.repoById(run.headRepoId).fullName,
    fork: run.headRepoId !== repo.id,
  };
  const sides = { head: { ref: head, sha: run.headSha, repo: headRepo }, base: { ref: base, sha: baseSha } };
  return { number, pull_request: { number, title, body, draft, user: { login: author }, ...sides } };
}

/** Forks and Dependabot get none of the repository's secrets. The workflow's own token opens nothing here. */
export function secretsOf(repo: RepoState, run: Run): Record<string, string> {
  const trusted = run.headRepoId === repo.id && run.actor !== "dependabot[bot]";
  return { GITHUB_TOKEN: `workflow-token-${run.id}`, ...(trusted && repo.settings.secrets) };
}

export function runnerOs(labels: string[]): string {
  if (labels.some((label) => /windows/i.test(label))) return "Windows";
  return labels.some((label) => /macos/i.test(label)) ? "macOS" : "Linux";
}
