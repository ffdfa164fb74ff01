import { ProxyError } from "@regreen/protocol";
import type { Ruling } from "@regreen/repair";
import type { Subject } from "../session.ts";
import { finishPullChanges } from "./ci/bot-pull.ts";
import { onRun } from "./ci/on-run.ts";
import { onWake } from "./ci/on-wake.ts";
import { reconcile } from "./ci/reconcile.ts";
import { onComment } from "./conversation/on-comment.ts";
import { SessionFlow } from "./session-flow.ts";
import type { Turn } from "./turn.ts";

/** Does what a routed event asks for, and says what came of it. */
export async function handleEvent(turn: Turn, subject: Subject): Promise<Ruling> {
  const { happening } = turn.event;
  const flow = SessionFlow.resume(turn, subject);
  if ((await turn.info()).paused)
    throw new ProxyError(403, "paused", "The proxy is paused; `regreen resume` ends that.");
  if (flow) await finishPullChanges(flow);
  if (happening.kind === "run")
    return onRun(turn, subject, flow, await turn.read("run.get", { runId: happening.runId }));
  if (happening.kind === "comment") return onComment(turn, subject, flow, happening.comment);
  if (!flow) return { rule: "no-session", reason: "The session has ended." };
  return happening.kind === "wake" ? onWake(flow) : reconcile(flow);
}
