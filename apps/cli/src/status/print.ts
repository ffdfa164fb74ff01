import { readStatus, type SessionSummary, type Status } from "@regreen/agent/status";
import { dataDirectory } from "@regreen/config/environment";
import { describeSpend } from "@regreen/model/spend";
import { indent, printable } from "../terminal.ts";

export function printStatus(limit: number, json: boolean): void {
  const status = readStatus(dataDirectory(process.env, "agent"), limit);
  console.log(json ? JSON.stringify(status) : renderStatus(status));
}

function renderStatus(status: Status): string {
  const { total, queued, running, done, failed } = status.events;
  const blocks = [
    `Events: ${total} in all; ${queued} queued, ${running} running, ${done} done, ${failed} failed\nSpent today: ${describeSpend(status.spentToday)}`,
    ...(status.sessions.length > 0 ? status.sessions.map(describeSession) : ["No sessions yet."]),
    ...status.failures.map(
      ({ event, repo, reason }) => `Event ${event} of ${repo} failed:\n${indent(reason ?? "")}`,
    ),
  ];
  return printable(blocks.join("\n\n"));
}

function describeSession({
  id,
  repo,
  subject,
  state,
  outcome,
  rule,
  reason,
  spent,
  updatedAt,
}: SessionSummary): string {
  const details = [
    rule && `${rule}: ${reason?.split("\n", 1)[0]}`,
    `${id}, ${updatedAt.slice(0, 16).replace("T", " ")} UTC${spent.modelCalls > 0 ? `, ${describeSpend(spent)}` : ""}`,
  ];
  return `${repo} ${subject}  ${outcome ?? "no outcome yet"} (${state})\n${indent(details.filter(Boolean).join("\n"))}`;
}
