import type { Comment, Output, Parsed, PullRequest, ReadName, StreamName } from "@regreen/protocol";
import { bundle } from "../git/bundle.ts";
import { isPaused } from "../pause.ts";
import type { Call } from "../services.ts";

type Reads = { [Name in ReadName]: (call: Call, input: Parsed<Name>) => Promise<Output<Name>> } & {
  [Name in StreamName]: (call: Call, input: Parsed<Name>) => Promise<ReadableStream<Uint8Array>>;
};

/** Any key may read all of a listed repository. What people and jobs wrote is masked on its way out. */
export const reads: Reads = {
  "repo.get": describeRepo,
  "branch.get": async ({ repo }, { branch }) => ({ sha: (await repo.forge.branch(branch))?.sha ?? null }),
  "user.permission": async ({ repo }, { login }) => ({ canWrite: await repo.forge.canWrite(login) }),

  "run.get": ({ repo }, { runId }) => repo.ci.run(runId),
  "run.list": ({ repo }, filter) => repo.ci.runs(filter),
  "run.jobs": ({ repo }, { runId, attempt }) => repo.ci.jobs(runId, attempt),
  "job.annotations": async ({ repo, services }, { jobId }) =>
    services.redactor.value(await repo.ci.annotations(jobId)),
  "job.log": async ({ repo, services }, { jobId }) =>
    (await repo.ci.log(jobId)).pipeThrough(services.redactor.stream()),

  "git.fetch": async ({ repo }, { wants, haves }) =>
    bundle(await repo.mirror(await repo.forge.repository()), wants, haves),

  "pr.get": async (call, { number }) => maskPull(call, await call.repo.forge.pull(number)),
  "pr.find": async (call, { headBranch, headRepo }) =>
    (await call.repo.forge.findPulls(headBranch, headRepo)).map((pull) => maskPull(call, pull)),

  "comment.get": async (call, { comment }) => maskBody(call, await call.repo.forge.comment(comment)),
  "comment.list": async (call, { thread }) =>
    (await call.repo.forge.comments(thread)).map((comment) => maskBody(call, comment)),
};

async function describeRepo({ repo, services }: Call): Promise<Output<"repo.get">> {
  const [{ defaultBranch, url }, { login }] = await Promise.all([
    repo.forge.repository(),
    repo.forge.identity(),
  ]);
  const paused = isPaused(services.settings.directory, repo.name);
  return { defaultBranch, botLogin: login, mode: repo.operatorPolicy.mode, paused, url };
}

function maskBody<Written extends Comment | PullRequest>({ services }: Call, written: Written): Written {
  return { ...written, body: services.redactor.text(written.body) };
}

function maskPull(call: Call, pull: PullRequest): PullRequest {
  return { ...maskBody(call, pull), title: call.services.redactor.text(pull.title) };
}
