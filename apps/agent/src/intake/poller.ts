import type { Comment, Thread } from "@regreen/protocol";
import { eq } from "drizzle-orm";
import { commentNotice, type Notice, runNotice } from "../happening.ts";
import type { AgentServices } from "../services.ts";
import { pullNumberOf, type Session } from "../session.ts";
import { watched } from "../store/schema.ts";

/** Finds what no webhook told of: GitHub never sends one twice. The queue drops whatever is known already. */
export async function pollRepo(services: AgentServices, repo: string, signal: AbortSignal): Promise<void> {
  const { proxy, sessions, queue } = services;
  const since = watchedSince(services, repo);
  const tell = (notices: Notice[]): Promise<boolean[]> =>
    Promise.all(notices.map((notice) => queue.add({ repo, ...notice })));

  const runs = await proxy.call("run.list", { repo }, signal);
  const ended = runs.filter(
    ({ conclusion, updatedAt }) => conclusion !== "pending" && Date.parse(updatedAt) >= since,
  );
  await tell(
    ended
      .reverse()
      .map(({ id, attempt, conclusion }) => runNotice(repo, id, attempt, conclusion !== "success")),
  );

  for (const session of sessions.allOpen(repo)) {
    // Where nothing was posted, nothing can go stale, and the next run tells of any change.
    if (session.state !== "working" && !session.work.hasStatusComment && !session.botPull) continue;
    await tell(await lookAtSession(services, session, signal));
  }
}

/** In whole seconds, as the forge gives its times. */
function watchedSince({ database }: AgentServices, repo: string): number {
  const known = database.select().from(watched).where(eq(watched.repo, repo)).get();
  return (
    known ??
    database
      .insert(watched)
      .values({ repo, since: Math.floor(Date.now() / 1000) * 1000 })
      .returning()
      .get()
  ).since;
}

async function lookAtSession(
  { proxy }: AgentServices,
  session: Session,
  signal: AbortSignal,
): Promise<Notice[]> {
  const { repo, branch, botPull, work } = session;
  const call = { repo, session: session.id };
  const identity = (...facts: unknown[]): string => [session.id, work.head, ...facts].join(" ");
  const notices: Notice[] = [];

  const ownPull = pullNumberOf(session.subject);
  if (!ownPull) {
    const { sha } = await proxy.call("branch.get", { ...call, branch }, signal);
    if (sha !== work.head) notices.push({ happening: { kind: "branch", branch }, identity: identity(sha) });
  }
  for (const number of [ownPull, botPull]) {
    if (!number) continue;
    const { state, headSha } = await proxy.call("pr.get", { ...call, number }, signal);
    const unchanged = state === "open" && (number === botPull || headSha === work.head);
    if (!unchanged)
      notices.push({ happening: { kind: "pull", number }, identity: identity(number, state, headSha) });
  }

  const threads: Thread[] = [
    ...(work.hasStatusComment ? [session.thread] : []),
    ...(botPull ? [{ number: botPull }] : []),
  ];
  const isNew = ({ createdAt }: Comment): boolean => Date.parse(createdAt) >= session.createdAt - 1000;
  for (const thread of threads) {
    const comments = await proxy.call("comment.list", { ...call, thread }, signal);
    notices.push(...comments.filter(isNew).map(({ ref }) => commentNotice(repo, ref)));
  }
  return notices;
}
