import type { KnownAction } from "./action.ts";

const KINDS = [
  "all_changed",
  "all_modified",
  "all_changed_and_modified",
  "added",
  "copied",
  "modified",
  "deleted",
  "renamed",
  "other_changed",
  "other_modified",
  "other_deleted",
];
/** The answers for a change to both watched and other files, with which a job skips nothing. */
const OUTPUTS = {
  any_changed: "true",
  any_modified: "true",
  only_changed: "false",
  only_modified: "false",
  only_deleted: "false",
};

/** A replay asks whether the checks pass, so something is taken to have changed. Which files, only the log tells. */
export const changedFiles: KnownAction = {
  names: /^(tj-actions|step-security)\/changed-files$/,
  plan({ text }) {
    // Each group of `files_yaml` has the same outputs, behind its name.
    const prefixes = ["", ...(text("files_yaml").match(/^[\w-]+(?=:)/gm) ?? []).map((group) => `${group}_`)];
    const outputs = Object.fromEntries(
      prefixes.flatMap((prefix) => Object.entries(OUTPUTS).map(([name, value]) => [prefix + name, value])),
    );
    const lists = [
      "any_deleted",
      "changed_keys",
      "modified_keys",
      ...KINDS.flatMap((kind) => [`${kind}_files`, `${kind}_files_count`]),
    ];
    return [
      {
        task: { kind: "nothing", reason: "The watched files are taken to have changed.", outputs },
        absentOutputs: prefixes.flatMap((prefix) => lists.map((name) => prefix + name)),
      },
    ];
  },
};
