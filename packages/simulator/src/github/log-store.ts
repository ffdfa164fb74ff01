import { createHmac, randomBytes } from "node:crypto";
import type { Job, Run } from "./records.ts";
import type { RepoState, World } from "./world.ts";

const LINK_LIFE_MS = 60_000;
const LINK_KEY = randomBytes(32);

export function jobsOf(run: Run): Job[] {
  return [...run.earlierAttempts, run].flatMap((attempt) => attempt.jobs);
}

export function findJob(repo: RepoState, id: number): { run: Run; job: Job } | undefined {
  return repo.runs
    .flatMap((run) => jobsOf(run).map((job) => ({ run, job })))
    .find(({ job }) => job.id === id);
}

/** A signed link on the log host, which needs no token and lasts a minute. */
export function logLink(repo: RepoState, job: Job): string {
  const { urls, options } = repo.world;
  const path = `/${repo.id}/${job.id}/job-logs.txt`;
  const expiry = String(options.now() + LINK_LIFE_MS);
  return `${urls.logs}${path}?se=${expiry}&sig=${sign(path, expiry)}`;
}

export function serveLog(world: World, request: Request): Response {
  const { pathname, searchParams } = new URL(request.url);
  const expiry = searchParams.get("se") ?? "";
  if (searchParams.get("sig") !== sign(pathname, expiry) || world.options.now() > Number(expiry)) {
    return new Response("AuthenticationFailed\n", { status: 403 });
  }
  const [, repoId, jobId] = pathname.split("/");
  const log = findJob(world.repoById(Number(repoId)), Number(jobId))?.job.log;
  return new Response(log, { headers: { "content-type": "text/plain" } });
}

function sign(path: string, expiry: string): string {
  return createHmac("sha256", LINK_KEY).update(`${path}\n${expiry}`).digest("hex");
}
