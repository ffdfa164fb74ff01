import { expressionsOf, referencesIn } from "../../expressions/references.ts";
import { type ActionUse, gap, type KnownAction, type Piece } from "./action.ts";

/** Regreen has checked the commit out already, at the workspace's root. */
export const checkout: KnownAction = {
  names: /^(actions\/checkout|taiki-e\/checkout-action)$/,
  async plan(use): Promise<Piece[]> {
    const { text, files, github } = use;
    const repository = text("repository");
    if (repository && repository !== github.repository)
      return [gap("action", `It checks out another repository, ${repository}.`)];
    if (!namesTestedCommit(use))
      return [gap("action", `It checks out ${refAsWritten(use)}, which need not be the commit under test.`)];
    if (!/^(\.\/?|\$\{\{ github\.workspace \}\})?$/.test(text("path")))
      return [gap("action", `It checks out into the folder ${text("path")}.`)];
    if (/^(true|recursive)$/.test(text("submodules")) && (await files.read(".gitmodules")))
      return [gap("action", "It checks out submodules.")];
    if (text("lfs") === "true") return [gap("action", "It fetches files from Git LFS.")];
    const fullHistory = !/^1?$/.test(text("fetch-depth"));
    return [{ task: { kind: "nothing", reason: "The commit is checked out already.", fullHistory } }];
  },
};

function refAsWritten({ input, text }: ActionUse): string {
  return expressionsOf(input("ref") ?? "")[0] ?? text("ref");
}

/** For a pull request, that is its merge with the target. The head is the same commit only if it is up to date. */
function namesTestedCommit({ input, text, github }: ActionUse): boolean {
  const ref = text("ref");
  if (github.event_name !== "pull_request")
    return ["", github.sha, github.ref, github.ref_name].includes(ref);
  const references = expressionsOf(input("ref") ?? "").flatMap(referencesIn);
  const reads = (pattern: RegExp): boolean => references.some((reference) => pattern.test(reference));
  if (reads(/^github\.(base_ref|event\.pull_request\.base)/)) return false;
  if (reads(/^github\.(head_ref|event\.pull_request\.head)/)) {
    const head = github.event.pull_request?.head;
    return head?.sha === github.sha && [head.sha, head.ref].includes(ref);
  }
  return ["", github.sha, github.ref].includes(ref);
}
