import { z } from "zod";
import { found, GitHubError } from "../errors.ts";
import { checkRefUpdate } from "../push-rules.ts";
import type { Person } from "../records.ts";
import { moveRef } from "../refs.ts";
import { identity } from "../shapes/accounts.ts";
import { gitCommitShape, refShape, treeShape } from "../shapes/git.ts";
import type { RepoState } from "../world.ts";
import { type Call, created, noContent, type Routes } from "./route.ts";

const Sha = z.string().regex(/^[0-9a-f]{40}$/);
const Signer = z.object({ name: z.string(), email: z.string(), date: z.string().optional() });
const NewBlob = z.object({ content: z.string(), encoding: z.enum(["utf-8", "base64"]).default("utf-8") });

const NewTree = z.object({
  base_tree: Sha.optional(),
  tree: z.array(
    z.object({
      path: z.string(),
      mode: z.enum(["100644", "100755", "120000", "160000"]),
      sha: Sha.nullish(),
      content: z.string().optional(),
    }),
  ),
});

const NewCommit = z.object({
  message: z.string(),
  tree: Sha,
  parents: z.array(Sha).default([]),
  author: Signer.optional(),
  committer: Signer.optional(),
  signature: z.string().optional(),
});

export const gitRoutes: Routes = {
  "GET /repos/{owner}/{repo}/git/ref/{+ref}": (call) => {
    const ref = `refs/${call.param("ref")}`;
    return refShape(call.repo, ref, found(call.repo.refs.get(ref) ?? call.repo.git.refs().get(ref)));
  },

  "POST /repos/{owner}/{repo}/git/refs": (call) => {
    const { repo } = call;
    const { ref, sha } = call.body(z.object({ ref: z.string().regex(/^refs\/(heads|tags)\//), sha: Sha }));
    if (!repo.git.ask(["check-ref-format", ref]))
      throw new GitHubError(422, `${ref} is not a valid ref name.`);
    if (repo.refs.has(ref)) throw new GitHubError(422, "Reference already exists");
    checkRefUpdate(repo, ref, existing(repo, sha, "commit"), false);
    moveRef(repo, ref, sha, call.actor);
    return created(refShape(repo, ref, sha));
  },

  "PATCH /repos/{owner}/{repo}/git/refs/{+ref}": (call) => {
    const { repo } = call;
    const { sha, force } = call.body(z.object({ sha: Sha, force: z.boolean().default(false) }));
    const [ref, before] = namedRef(call);
    const forced = !repo.git.isAncestor(before, existing(repo, sha, "commit"));
    if (forced && !force) throw new GitHubError(422, "Update is not a fast forward");
    checkRefUpdate(repo, ref, sha, forced);
    moveRef(repo, ref, sha, call.actor);
    return refShape(repo, ref, sha);
  },

  "DELETE /repos/{owner}/{repo}/git/refs/{+ref}": (call) => {
    const [ref] = namedRef(call);
    checkRefUpdate(call.repo, ref, null, true);
    moveRef(call.repo, ref, null, call.actor);
    return noContent();
  },

  "POST /repos/{owner}/{repo}/git/blobs": (call) => {
    const { content, encoding } = call.body(NewBlob);
    const sha = call.repo.git.writeObject("blob", Buffer.from(content, encoding));
    return created({ sha, url: `${call.repo.apiUrl}/git/blobs/${sha}` });
  },

  "GET /repos/{owner}/{repo}/git/blobs/{file_sha}": (call) => {
    const sha = found(call.repo.git.resolve(call.param("file_sha"), "blob"));
    const bytes = found(call.repo.git.ask(["cat-file", "blob", sha]));
    const content = { content: bytes.toString("base64"), encoding: "base64", size: bytes.length };
    return {
      sha,
      node_id: identity("Blob", sha).node_id,
      url: `${call.repo.apiUrl}/git/blobs/${sha}`,
      ...content,
    };
  },

  "POST /repos/{owner}/{repo}/git/trees": (call) => {
    const { repo } = call;
    const { base_tree, tree } = call.body(NewTree);
    const entries = tree.map(({ path, mode, sha = null, content }) => {
      if (content !== undefined) return { path, mode, sha: repo.git.writeObject("blob", content) };
      return { path, mode, sha: sha && mode !== "160000" ? existing(repo, sha, "blob") : sha };
    });
    const sha = repo.git.editTree(base_tree && existing(repo, base_tree, "tree"), entries);
    return created(treeShape(repo, sha, false));
  },

  "GET /repos/{owner}/{repo}/git/trees/{+tree_sha}": (call) =>
    treeShape(
      call.repo,
      found(call.repo.git.resolve(call.param("tree_sha"), "tree")),
      "recursive" in call.query,
    ),

  "POST /repos/{owner}/{repo}/git/commits": (call) => {
    const { repo, world } = call;
    const { message, tree, parents, author, committer, signature } = call.body(NewCommit);
    const dated = (given: z.infer<typeof Signer> = world.person(call.actor)): Person => ({
      date: world.time(),
      ...given,
    });
    const signed = world.options.credentials.app && !author && !committer && !signature;
    const sha = repo.git.commitTree(existing(repo, tree, "tree"), {
      message,
      parents: parents.map((parent) => existing(repo, parent, "commit")),
      author: dated(author),
      committer: signed ? world.webFlow() : dated(committer ?? author),
    });
    if (signed) repo.verifiedCommits.add(sha);
    return created(gitCommitShape(repo, repo.git.commit(sha)));
  },

  "GET /repos/{owner}/{repo}/git/commits/{commit_sha}": (call) => {
    const { git } = call.repo;
    return gitCommitShape(call.repo, git.commit(found(git.resolve(call.param("commit_sha")))));
  },
};

function existing(repo: RepoState, sha: string, type: string): string {
  const object = repo.git.resolve(sha, type);
  if (!object) throw new GitHubError(422, `Object does not exist, or is not a ${type}: ${sha}`);
  return object;
}

function namedRef(call: Call): [ref: string, sha: string] {
  const ref = `refs/${call.param("ref")}`;
  const sha = call.repo.refs.get(ref);
  if (!sha) throw new GitHubError(422, "Reference does not exist");
  return [ref, sha];
}
