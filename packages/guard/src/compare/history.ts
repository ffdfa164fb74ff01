import { isDocument, isLockfile, isTestPath } from "../paths.ts";
import { normalise, type Review, readVersion, type Version } from "../review.ts";
import type { FileVersions } from "../types.ts";

/** Before the author's change, after it, and after the patch. */
export type Moment = "original" | "authored" | "patched";

/** One file at the three moments; undefined where it does not exist. */
export type History = { path: string } & Record<Moment, Version | undefined>;

export function versionsAt(histories: History[], moment: Moment): Version[] {
  return histories.flatMap((history) => history[moment] ?? []);
}

/** 0 for source; higher for files that say less about a change's purpose. */
export function rankOf(path: string): number {
  if (isDocument(path)) return 3;
  if (isLockfile(path)) return 2;
  return isTestPath(path) ? 1 : 0;
}

/** The files that carry the change's purpose: tests, lockfiles and documents only where there is nothing else. */
export function coreOf(files: FileVersions[]): FileVersions[] {
  const best = files.reduce((rank, file) => Math.min(rank, rankOf(file.path)), Number.POSITIVE_INFINITY);
  return files.filter((file) => rankOf(file.path) === best);
}

/** Follows files of the author's change through the patch. */
export async function readHistories(files: FileVersions[], { patch, changes }: Review): Promise<History[]> {
  const inPatch = new Map(patch.files.map((file) => [file.path, file.after]));
  const alreadyRead = Map.groupBy(
    changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()),
    (version) => version.path,
  );
  const read = async (path: string, text: string | null | undefined): Promise<Version | undefined> => {
    if (typeof text !== "string") return undefined;
    return (
      alreadyRead.get(path)?.find((version) => version.text === normalise(text)) ?? readVersion(path, text)
    );
  };
  const histories: History[] = [];
  for (const { path, before, after } of files) {
    const [original, authored] = [await read(path, before), await read(path, after)];
    const patched = inPatch.has(path) ? await read(path, inPatch.get(path)) : authored;
    histories.push({ path, original, authored, patched });
  }
  return histories;
}
