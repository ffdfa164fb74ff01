import { conversation, inlineComments } from "../comments.ts";
import type { ChangedFile, Pull } from "../records.ts";
import type { RepoState } from "../world.ts";
import { identity, links, type Shape, userShape } from "./accounts.ts";
import { pageUrl, threadShape } from "./issues.ts";
import { repositoryShape } from "./repository.ts";

export function hrefs(urls: Record<string, string>): Shape {
  return Object.fromEntries(
    Object.entries(urls).map(([name, href]) => [name.replace(/_url$/, ""), { href }]),
  );
}

/** The form that lists give: it does not say `merged` or `mergeable`. */
export function listedPullShape(repo: RepoState, pull: Pull): Shape {
  const url = `${repo.apiUrl}/pulls/${pull.number}`;
  const related = links(repo.apiUrl, {
    issue: `/issues/${pull.number}`,
    comments: `/issues/${pull.number}/comments`,
    commits: `/pulls/${pull.number}/commits`,
    review_comments: `/pulls/${pull.number}/comments`,
    review_comment: "/pulls/comments{/number}",
    statuses: `/statuses/${pull.headSha}`,
  });
  return {
    ...identity("PullRequest", pull.id),
    ...threadShape(repo, pull),
    url,
    ...related,
    ...links(pageUrl(repo, pull), { diff: ".diff", patch: ".patch" }),
    _links: hrefs({ ...related, self: url, html: pageUrl(repo, pull) }),
    draft: pull.draft,
    head: sideShape(repo.world.repoById(pull.headRepoId), pull.head, pull.headSha),
    base: sideShape(repo, pull.base, pull.baseSha),
    merged_at: pull.merged ? pull.closedAt : null,
    merge_commit_sha: pull.mergedAs ?? pull.mergeSha,
    ...{ auto_merge: null, requested_reviewers: [], requested_teams: [] },
  };
}

export function pullShape(repo: RepoState, pull: Pull): Shape {
  const total = (field: "additions" | "deletions"): number =>
    pull.files.reduce((sum, file) => sum + file[field], 0);
  const mergeable = pull.merged ? null : pull.mergeSha !== null;
  return {
    ...listedPullShape(repo, pull),
    merged: pull.merged,
    merged_by: pull.merged && pull.closedBy ? userShape(repo.world, pull.closedBy) : null,
    mergeable,
    mergeable_state: mergeable === null ? "unknown" : mergeable ? "clean" : "dirty",
    maintainer_can_modify: false,
    comments: conversation(repo, pull.number).length,
    review_comments: inlineComments(repo, pull.number).length,
    commits: pull.commits,
    ...{ additions: total("additions"), deletions: total("deletions"), changed_files: pull.files.length },
  };
}

export function fileShape(repo: RepoState, commit: string, file: ChangedFile): Shape {
  const { additions, deletions, status } = file;
  const path = encodeURIComponent(file.path);
  return {
    sha: file.blob,
    filename: file.path,
    ...{ status, additions, deletions, changes: additions + deletions },
    ...links(repo.htmlUrl, { blob: `/blob/${commit}/${path}`, raw: `/raw/${commit}/${path}` }),
    contents_url: `${repo.apiUrl}/contents/${path}?ref=${commit}`,
    ...(file.patch && { patch: file.patch }),
  };
}

function sideShape(repo: RepoState, ref: string, sha: string): Shape {
  return {
    label: `${repo.owner}:${ref}`,
    ref,
    sha,
    user: userShape(repo.world, repo.owner),
    repo: repositoryShape(repo),
  };
}
