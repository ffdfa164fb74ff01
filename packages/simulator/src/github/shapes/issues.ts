import { conversation } from "../comments.ts";
import { type Issue, isPull, type Reaction } from "../records.ts";
import type { RepoState } from "../world.ts";
import { authorship, identity, links, type Shape, userShape } from "./accounts.ts";

export const REACTIONS = ["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"] as const;

export function pageUrl(repo: RepoState, issue: Issue): string {
  return `${repo.htmlUrl}/${isPull(issue) ? "pull" : "issues"}/${issue.number}`;
}

export function labelShape(repo: RepoState, name: string): Shape {
  const url = `${repo.apiUrl}/labels/${encodeURIComponent(name)}`;
  return {
    ...identity("Label", repo.world.idOf("label", name)),
    url,
    name,
    description: "",
    color: "ededed",
    default: false,
    archived_at: null,
    archived_by: null,
  };
}

export function reactionShape(repo: RepoState, { id, author, content, createdAt }: Reaction): Shape {
  return { ...identity("Reaction", id), user: userShape(repo.world, author), content, created_at: createdAt };
}

export function reactionCounts(subjectUrl: string, reactions: Reaction[]): Shape {
  const counts = REACTIONS.map((kind) => [kind, reactions.filter(({ content }) => content === kind).length]);
  return { url: `${subjectUrl}/reactions`, total_count: reactions.length, ...Object.fromEntries(counts) };
}

/** What an issue and a pull request have in common. */
export function threadShape(repo: RepoState, issue: Issue): Shape {
  return {
    number: issue.number,
    state: issue.state,
    title: issue.title,
    body: issue.body || null,
    ...authorship(repo, issue.author),
    labels: issue.labels.map((name) => labelShape(repo, name)),
    html_url: pageUrl(repo, issue),
    ...{ locked: false, active_lock_reason: null, assignee: null, assignees: [], milestone: null },
    ...{ created_at: issue.createdAt, updated_at: issue.updatedAt, closed_at: issue.closedAt },
  };
}

export function issueShape(repo: RepoState, issue: Issue): Shape {
  const url = `${repo.apiUrl}/issues/${issue.number}`;
  return {
    ...identity("Issue", issue.id),
    ...threadShape(repo, issue),
    url,
    repository_url: repo.apiUrl,
    ...links(url, {
      labels: "/labels{/name}",
      comments: "/comments",
      events: "/events",
      timeline: "/timeline",
    }),
    state_reason: issue.stateReason,
    comments: conversation(repo, issue.number).length,
    reactions: reactionCounts(url, issue.reactions),
    ...(isPull(issue) && {
      draft: issue.draft,
      pull_request: {
        url: `${repo.apiUrl}/pulls/${issue.number}`,
        ...links(pageUrl(repo, issue), { html: "", diff: ".diff", patch: ".patch" }),
        merged_at: issue.merged ? issue.closedAt : null,
      },
    }),
  };
}
