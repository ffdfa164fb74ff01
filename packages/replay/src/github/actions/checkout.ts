import { gap, type KnownAction, type Piece } from "./action.ts";

/** Regreen has checked the commit out already, at the workspace's root. */
export const checkout: KnownAction = {
  names: /^(actions\/checkout|taiki-e\/checkout-action)$/,
  async plan({ text, files, repo }): Promise<Piece[]> {
    const repository = text("repository");
    if (repository && repository !== repo)
      return [gap("action", `It checks out another repository, ${repository}.`)];
    if (!/^(\.\/?)?$/.test(text("path")))
      return [gap("action", `It checks out into the folder ${text("path")}.`)];
    if (/^(true|recursive)$/.test(text("submodules")) && (await files.read(".gitmodules")))
      return [gap("action", "It checks out submodules.")];
    if (text("lfs") === "true") return [gap("action", "It fetches files from Git LFS.")];
    const fullHistory = !/^1?$/.test(text("fetch-depth"));
    return [{ task: { kind: "nothing", reason: "The commit is checked out already.", fullHistory } }];
  },
};
