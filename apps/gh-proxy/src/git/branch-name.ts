import { GitError, git } from "@regreen/protocol/git";
import { LRUCache } from "lru-cache";
import { denyUnless, enforce } from "../policy/verdict.ts";

const judged = new LRUCache<string, boolean>({ max: 1000, fetchMethod: gitAccepts });

/** Git is the judge of a branch's name, so `a$b;c` and `feat/修正` pass and `a..b` does not. */
export async function requireBranchName(name: string): Promise<void> {
  const isValid = !/^-|^HEAD$|\0/.test(name) && name.isWellFormed() && (await judged.fetch(name));
  enforce(
    denyUnless(isValid, "branch-name", `${JSON.stringify(name)} is not a branch name that git accepts.`),
  );
}

async function gitAccepts(name: string): Promise<boolean> {
  try {
    await git("/dev/null", ["check-ref-format", `refs/heads/${name}`]);
    return true;
  } catch (error) {
    if (error instanceof GitError && error.exitCode === 1) return false;
    throw error;
  }
}
