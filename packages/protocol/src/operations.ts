import { z } from "zod";
import {
  Annotation,
  BranchName,
  Cause,
  Comment,
  CommentRef,
  FileChange,
  Id,
  Job,
  Mode,
  Ordinal,
  PullRequest,
  RepoName,
  Run,
  Sha,
  Thread,
} from "./entities.ts";

/** Raised when an operation changes in a way that the other app must know of. */
export const PROTOCOL_VERSION = 1;
export const BOT_BRANCH_PREFIX = "regreen/";

/** `session` only labels audit rows; no rule relies on it. */
const everyCall = { repo: RepoName, session: z.string().max(300).optional() };
/** A write that is sent again under the same `key` takes effect once, and gives the first answer. */
const everyWrite = { ...everyCall, key: z.string().min(1).max(300), cause: Cause };

const Text = z.string().max(1_000_000);

/** Files on a base. The proxy builds the commit, and refuses it unless it comes out as `tree`. */
const commit = {
  base: Sha,
  message: z.string().min(1).max(10_000),
  files: z.array(FileChange).min(1),
  tree: Sha.optional(),
};

const Pushed = z.object({ commit: Sha, tree: Sha });
const Posted = z.object({ comment: CommentRef, url: z.string() });
const Done = z.object({});

// The return types are left to inference: they carry each operation's own shapes to the client.
function read<Shape extends z.ZodRawShape, Output extends z.ZodType>(shape: Shape, output: Output) {
  return { kind: "read", input: z.strictObject({ ...everyCall, ...shape }), output } as const;
}

function stream<Shape extends z.ZodRawShape>(shape: Shape) {
  return { kind: "stream", input: z.strictObject({ ...everyCall, ...shape }) } as const;
}

function write<Shape extends z.ZodRawShape, Output extends z.ZodType>(shape: Shape, output: Output) {
  return { kind: "write", input: z.strictObject({ ...everyWrite, ...shape }), output } as const;
}

export const operations = {
  "repo.get": read(
    {},
    z.object({
      defaultBranch: z.string(),
      botLogin: z.string(),
      /** The operator's setting. The repository's own file may narrow it. */
      mode: Mode,
      paused: z.boolean(),
      url: z.string(),
    }),
  ),
  /** `sha` is null only when the forge says that there is no such branch. */
  "branch.get": read({ branch: BranchName }, z.object({ sha: Sha.nullable() })),
  "user.permission": read({ login: z.string().min(1).max(100) }, z.object({ canWrite: z.boolean() })),

  "run.get": read({ runId: Id }, Run),
  /** The newest hundred, newest first. */
  "run.list": read({ headSha: Sha.optional(), branch: BranchName.optional() }, z.array(Run)),
  /** The jobs of one attempt; by default the latest. */
  "run.jobs": read({ runId: Id, attempt: Ordinal.optional() }, z.array(Job)),
  /** Empty when the token may not read annotations. */
  "job.annotations": read({ jobId: Id }, z.array(Annotation)),
  /** The log with secrets masked. Fails with `log-expired` or `log-missing`. */
  "job.log": stream({ jobId: Id }),

  /** A bundle of `wants` less `haves`, with each want as `refs/wants/<sha>`; an empty body when nothing is lacking. */
  "git.fetch": stream({ wants: z.array(Sha).min(1).max(20), haves: z.array(Sha).max(200).default([]) }),

  "pr.get": read({ number: Ordinal }, PullRequest),
  /** Pull requests in any state from a branch of `headRepo` (by default `repo`), newest first. */
  "pr.find": read({ headBranch: BranchName, headRepo: RepoName.optional() }, z.array(PullRequest)),

  "comment.get": read({ comment: CommentRef }, Comment),
  /** All of a thread's comments, reviews and inline comments, oldest first. */
  "comment.list": read({ thread: Thread }, z.array(Comment)),

  /** Makes or moves a bot branch. `lease` is the head that it must have now; null when it must not exist. */
  "branch.publish": write({ branch: BranchName, lease: Sha.nullable(), ...commit }, Pushed),
  /** Opens a labelled pull request from a bot branch, or gives the one that is open. */
  "pr.open": write(
    {
      branch: BranchName,
      target: BranchName,
      title: z.string().min(1).max(10_000),
      body: Text,
      draft: z.boolean().default(false),
    },
    PullRequest,
  ),
  "pr.update": write(
    { number: Ordinal, title: z.string().min(1).max(10_000).optional(), body: Text.optional() },
    Done,
  ),
  "pr.close": write({ number: Ordinal }, Done),
  "label.add": write({ number: Ordinal, labels: z.array(z.string().max(100)).min(1).max(20) }, Done),

  /** One comment per thread and topic: posted once, then edited. Writing an offer's topic withdraws the offer. */
  "comment.upsert": write(
    { thread: Thread, topic: z.string().regex(/^[\w.:-]{1,100}$/), body: Text },
    Posted,
  ),

  /**
   * Builds a commit, keeps it, and shows it in the thread's `status` comment: `body`, then the proxy's
   * own rendering of the diff and of the commands that take it, then `details`.
   */
  "offer.put": write(
    { thread: Thread, body: Text, details: Text.default(""), ...commit },
    z.object({ ...Pushed.shape, ...Posted.shape, offerId: z.string() }),
  ),
  /** Fast-forwards the pull request's branch to the offered commit. The cause is a `/regreen apply` grant. */
  "offer.apply": write({ thread: Thread }, Pushed),
  /** Puts the offered commit on a bot branch. The cause is a `/regreen pr` grant, and covers `pr.open` too. */
  "offer.publish": write({ thread: Thread, branch: BranchName }, Pushed),

  "run.rerun": write({ runId: Id }, Done),
  /** Deletes one cache entry, on the ref of the run that is the cause. */
  "cache.delete": write({ cacheKey: z.string().min(1).max(512) }, z.object({ deleted: z.boolean() })),
} as const;

/** The topic of the one comment that Regreen keeps on a thread. */
export const STATUS_TOPIC = "status";

type Operations = typeof operations;
export type OperationName = keyof Operations;
type NamesOfKind<Kind> = {
  [Name in OperationName]: Operations[Name]["kind"] extends Kind ? Name : never;
}[OperationName];
export type ReadName = NamesOfKind<"read">;
export type StreamName = NamesOfKind<"stream">;
export type WriteName = NamesOfKind<"write">;

/** What a caller sends. */
export type Input<Name extends OperationName> = z.input<Operations[Name]["input"]>;
/** The same once parsed, with defaults filled in. */
export type Parsed<Name extends OperationName> = z.output<Operations[Name]["input"]>;
export type Output<Name extends ReadName | WriteName> = z.output<Operations[Name]["output"]>;

export function isOperation(name: string): name is OperationName {
  return Object.hasOwn(operations, name);
}
