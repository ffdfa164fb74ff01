import type { Comment, Placement, Review } from "../records.ts";
import type { RepoState } from "../world.ts";
import { authorship, identity, type Shape } from "./accounts.ts";
import { pageUrl, reactionCounts } from "./issues.ts";
import { hrefs } from "./pulls.ts";

export function commentShape(repo: RepoState, comment: Comment): Shape {
  const place = placeShape(repo, comment);
  return {
    ...identity("Comment", comment.id),
    ...authorship(repo, comment.author),
    ...place,
    body: comment.body,
    reactions: reactionCounts(String(place.url), comment.reactions),
    created_at: comment.createdAt,
    updated_at: comment.updatedAt,
  };
}

export function reviewShape(repo: RepoState, review: Review): Shape {
  const html = `${repo.htmlUrl}/pull/${review.number}#pullrequestreview-${review.id}`;
  const pull = `${repo.apiUrl}/pulls/${review.number}`;
  return {
    ...identity("PullRequestReview", review.id),
    ...authorship(repo, review.author),
    body: review.body,
    state: review.state,
    commit_id: review.commit,
    html_url: html,
    pull_request_url: pull,
    _links: hrefs({ html, pull_request: pull }),
    ...(review.state !== "PENDING" && { submitted_at: review.createdAt }),
  };
}

/** The fields in which the three kinds of comment differ. */
function placeShape(repo: RepoState, { id, thread, inline }: Comment): Shape {
  if (typeof thread !== "number") {
    return {
      url: `${repo.apiUrl}/comments/${id}`,
      html_url: `${repo.htmlUrl}/commit/${thread.commit}#commitcomment-${id}`,
      ...{ commit_id: thread.commit, path: null, position: null, line: null },
    };
  }
  if (inline) return inlineShape(repo, id, thread, inline);
  return {
    url: `${repo.apiUrl}/issues/comments/${id}`,
    html_url: `${pageUrl(repo, repo.issue(thread))}#issuecomment-${id}`,
    issue_url: `${repo.apiUrl}/issues/${thread}`,
    performed_via_github_app: null,
  };
}

function inlineShape(repo: RepoState, id: number, number: number, inline: Placement): Shape {
  const { path, line, startLine = null, commit } = inline;
  const url = `${repo.apiUrl}/pulls/comments/${id}`;
  const html = `${repo.htmlUrl}/pull/${number}#discussion_r${id}`;
  const pull = `${repo.apiUrl}/pulls/${number}`;
  return {
    ...{ url, html_url: html, pull_request_url: pull },
    _links: hrefs({ self: url, html, pull_request: pull }),
    pull_request_review_id: inline.reviewId,
    ...(inline.replyTo && { in_reply_to_id: inline.replyTo }),
    diff_hunk: repo.pull(number).files.find((file) => file.path === path)?.patch ?? "",
    ...{ path, subject_type: "line", commit_id: commit, original_commit_id: commit },
    ...{ line, original_line: line, side: "RIGHT", position: line, original_position: line },
    ...{ start_line: startLine, original_start_line: startLine, start_side: startLine && "RIGHT" },
  };
}
