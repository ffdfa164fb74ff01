import type { KnownAction } from "./action.ts";

/** A replay asks whether the checks pass, so something is taken to have changed. Which files, only the log tells. */
export const changedFiles: KnownAction = {
  names: /^(tj-actions|step-security)\/changed-files$/,
  plan: () => [
    {
      task: {
        kind: "nothing",
        reason: "The watched files are taken to have changed.",
        outputs: { any_changed: "true", any_modified: "true" },
      },
      absentOutputs: [
        "all_changed_files",
        "all_modified_files",
        "all_changed_and_modified_files",
        "added_files",
        "modified_files",
        "deleted_files",
      ],
    },
  ],
};
