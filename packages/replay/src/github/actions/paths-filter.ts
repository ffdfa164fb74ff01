import type { KnownAction, Piece } from "./action.ts";

/** A replay asks whether the checks pass, so every filter is taken to match. */
export const pathsFilter: KnownAction = {
  names: /^dorny\/paths-filter$/,
  async plan({ text, files }): Promise<Piece[]> {
    const filters = text("filters").includes(":")
      ? text("filters")
      : ((await files.read(text("filters").trim())) ?? "");
    const outputs = Object.fromEntries((filters.match(/^[\w-]+(?=:)/gm) ?? []).map((name) => [name, "true"]));
    return [{ task: { kind: "nothing", reason: "Every path filter is taken to match.", outputs } }];
  },
};
