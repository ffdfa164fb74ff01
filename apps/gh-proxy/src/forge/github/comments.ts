import type { Comment, CommentRef, Thread } from "@regreen/protocol";
import { CallError, ifFound, isFinal } from "../../errors.ts";
import type { RepoApi } from "./api.ts";
import { type CommentPayload, toComment } from "./payloads.ts";

const LATE_STAMP_MS = 2000;
const LAST_EDIT = "query ($id: ID!) { node(id: $id) { ... on Comment { lastEditedAt } } }";

export async function getComment(api: RepoApi, ref: CommentRef): Promise<Comment> {
  const payload = await api.get<CommentPayload>(pathOfComment(ref));
  const { thread, kind } = ref;
  const home = payload.issue_url ?? payload.pull_request_url;
  const isThere =
    "commit" in thread
      ? kind === "comment" && payload.commit_id === thread.commit
      : home?.endsWith(`/${thread.number}`);
  const comment = toComment(payload, ref);
  if (!isThere || !isPublished(comment))
    throw new CallError(404, "not-found", `That thread has no ${kind} ${ref.id}.`);
  return { ...comment, edited: comment.edited && !(await isOnlyStampedLate(api, payload)) };
}

/** GitHub may stamp a new comment as updated a moment later. Only GraphQL tells that from a quick edit. */
async function isOnlyStampedLate(api: RepoApi, comment: CommentPayload): Promise<boolean> {
  const { created_at = "", updated_at = "", node_id: id } = comment;
  if (Date.parse(updated_at) - Date.parse(created_at) > LATE_STAMP_MS) return false;
  try {
    const answer = await api.query<{ node: { lastEditedAt: string | null } | null }>(LAST_EDIT, { id });
    return answer.node?.lastEditedAt === null;
  } catch (error) {
    // A fault that may pass is the caller's to try again. After any other, the comment counts as edited.
    if (error instanceof CallError && !isFinal(error)) throw error;
    return false;
  }
}

export async function listComments(api: RepoApi, thread: Thread): Promise<Comment[]> {
  const list = async (kind: CommentRef["kind"], path: string): Promise<Comment[]> =>
    (await api.list<CommentPayload>(path)).map((payload) => toComment(payload, { thread, kind }));
  const lists = await Promise.all([
    list("comment", pathOfThread(thread)),
    // An issue has neither of these.
    "number" in thread ? ifFound(list("review", `~/pulls/${thread.number}/reviews`)) : [],
    "number" in thread ? ifFound(list("inline", `~/pulls/${thread.number}/comments`)) : [],
  ]);
  const comments = lists.flatMap((found) => found ?? []).filter(isPublished);
  return comments.sort((left, right) => Date.parse(left.createdAt) - Date.parse(right.createdAt));
}

export async function postComment(api: RepoApi, thread: Thread, body: string): Promise<Comment> {
  return toComment(await api.create(pathOfThread(thread), { body }), { thread, kind: "comment" });
}

export async function editComment(api: RepoApi, ref: CommentRef, body: string): Promise<void> {
  await api.write("PATCH", pathOfComment(ref), { body });
}

/** A review that is still a draft has no time. */
function isPublished(comment: Comment): boolean {
  return comment.createdAt !== "";
}

function pathOfThread(thread: Thread): string {
  return "commit" in thread ? `~/commits/${thread.commit}/comments` : `~/issues/${thread.number}/comments`;
}

function pathOfComment({ thread, kind, id }: CommentRef): string {
  if ("commit" in thread) return `~/comments/${id}`;
  if (kind === "review") return `~/pulls/${thread.number}/reviews/${id}`;
  return kind === "inline" ? `~/pulls/comments/${id}` : `~/issues/comments/${id}`;
}
