import { REPO_FILE, withRepoFile } from "@regreen/config";
import type { PullRequest } from "@regreen/protocol";
import { pullNumberOf, type Subject } from "../session.ts";
import type { Turn } from "./turn.ts";

/** A subject as the forge has it now. */
export interface SubjectState {
  /** Undefined when the pull request is closed, or the branch is gone. */
  head: string | undefined;
  branch: string;
  pull?: PullRequest;
}

export async function readSubject(turn: Turn, subject: Subject): Promise<SubjectState> {
  const number = pullNumberOf(subject);
  if (number) {
    const pull = await turn.read("pr.get", { number });
    return { head: pull.state === "open" ? pull.headSha : undefined, branch: pull.headBranch, pull };
  }
  const branch = subject.slice("branch:".length);
  return { head: await headOf(turn, branch), branch };
}

export async function headOf(turn: Turn, branch: string): Promise<string | undefined> {
  return (await turn.read("branch.get", { branch })).sha ?? undefined;
}

/** A fork's code and a bot's updates run in CI without secrets, so nothing is pushed for them unasked. */
export function isTrusted({ pull }: SubjectState): boolean {
  return !pull || (!pull.fromFork && !pull.author.isBot);
}

/** Narrows the turn's settings by the repository's own file, and gives the default branch's head. */
export async function readRepoFile(turn: Turn, alsoFetch?: string): Promise<string> {
  const { defaultBranch } = await turn.info();
  const head = await headOf(turn, defaultBranch);
  if (!head) throw new Error(`The default branch ${defaultBranch} does not exist.`);
  const mirror = await turn.mirrorWith(head, alsoFetch);
  turn.settings = withRepoFile(turn.settings, await mirror.files(head).read(REPO_FILE));
  return head;
}
