import type { KnownAction, Piece } from "./action.ts";

/** A replay asks whether the checks pass, so every filter is taken to match. */
export const pathsFilter: KnownAction = {
  names: /^dorny\/paths-filter$/,
  async plan({ text, files }): Promise<Piece[]> {
    const filters = text("filters").includes(":")
      ? text("filters")
      : ((await files.read(text("filters").trim())) ?? "");
    const names = filters.match(/^[\w-]+(?=:)/gm) ?? [];
    const outputs = {
      ...Object.fromEntries(names.map((name) => [name, "true"])),
      changes: JSON.stringify(names),
    };
    const absentOutputs = names.flatMap((name) => [`${name}_files`, `${name}_count`]);
    return [
      { task: { kind: "nothing", reason: "Every path filter is taken to match.", outputs }, absentOutputs },
    ];
  },
};
