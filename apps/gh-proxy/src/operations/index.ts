import { type OperationName, operations, type Parsed, type WriteName } from "@regreen/protocol";
import type { Facts } from "../audit/trail.ts";
import { requireBranchName } from "../git/branch-name.ts";
import { causeLabel } from "../policy/situation.ts";
import type { Call } from "../services.ts";
import { publishBranch } from "./branches.ts";
import { deleteCache, rerun } from "./ci.ts";
import { upsertComment } from "./comments.ts";
import { applyOffer, publishOffer, putOffer } from "./offers.ts";
import { addLabels, closePull, openPull, updatePull } from "./pulls.ts";
import { reads } from "./reads.ts";
import { performWrite, type WriteHandler } from "./write.ts";

const writes: { [Name in WriteName]: WriteHandler<Name> } = {
  "branch.publish": publishBranch,
  "pr.open": openPull,
  "pr.update": updatePull,
  "pr.close": closePull,
  "label.add": addLabels,
  "comment.upsert": upsertComment,
  "offer.put": putOffer,
  "offer.apply": applyOffer,
  "offer.publish": publishOffer,
  "run.rerun": rerun,
  "cache.delete": deleteCache,
};

/** Carries out an admitted call and audits its success. The caller audits a failure. */
export async function perform(
  call: Call,
  name: OperationName,
  input: Parsed<OperationName>,
): Promise<object> {
  // The budget counts rows by this name, and the caller's spelling of it may have been masked as a secret.
  call.trail.note({ ...factsOf(input), repo: call.repo.name });
  for (const [field, value] of Object.entries(input)) {
    if (["branch", "headBranch", "target"].includes(field)) await requireBranchName(value);
  }
  // `admit` has parsed the input with this operation's own schema, which the types cannot follow.
  if (isWrite(name))
    return performWrite(call, name, writes[name] as WriteHandler<WriteName>, input as Parsed<WriteName>);
  const answer = await reads[name](call, input as never);
  call.trail.succeeded(Array.isArray(answer) ? { items: answer.length } : answer);
  return answer;
}

function isWrite(name: OperationName): name is WriteName {
  return operations[name].kind === "write";
}

/** What the request itself tells of the PR and the commits that it concerns. */
function factsOf(input: Parsed<OperationName>): Facts {
  const place = "thread" in input ? input.thread : "comment" in input ? input.comment.thread : input;
  return {
    cause: "cause" in input ? causeLabel(input.cause) : undefined,
    pr: "number" in place ? place.number : undefined,
    commit: "commit" in place ? place.commit : undefined,
    base: "base" in input ? input.base : undefined,
  };
}
