import { git, gitBytes } from "@regreen/protocol/git";
import type { CommitContent } from "../forge/types.ts";
import type { Symlinks } from "../policy/symlinks.ts";
import type { Commit } from "./commit.ts";
import type { Mirror } from "./mirror.ts";

const ABSENT_MODE = "000000";

export interface Change {
  path: string;
  oldMode: string;
  newMode: string;
  blob: string;
}

/** Every file as text, so that no attribute or stray NUL byte can keep a change out of the diff. */
export async function compare(
  mirror: Mirror,
  { base, commit }: Commit,
): Promise<{ changes: Change[]; diff: string }> {
  const options = [
    "-r",
    "-z",
    "--raw",
    "--patch",
    "--text",
    "--no-renames",
    "--no-ext-diff",
    "--no-textconv",
  ];
  const output = (await gitBytes(mirror.gitDir, ["diff-tree", ...options, base, commit])).toString();
  // An empty record ends the list of changes.
  const end = output.indexOf("\0\0") + 1;
  const records = output.slice(0, end).matchAll(/:(\d+) (\d+) \w+ (\w+) \w\0([^\0]+)\0/g);
  const changes = [...records].map(([, oldMode = "", newMode = "", blob = "", path = ""]) => ({
    path,
    oldMode,
    newMode,
    blob,
  }));
  return { changes, diff: output.slice(end + 1) };
}

export async function symlinksIn(mirror: Mirror, commit: string): Promise<Symlinks> {
  const listing = await git(mirror.gitDir, ["ls-tree", "-r", "-z", commit]);
  const links = [...listing.matchAll(/(?:^|\0)120000 blob (\w+)\t([^\0]+)/g)];
  const targets = await readBlobs(
    mirror,
    links.map(([, blob = ""]) => blob),
  );
  return new Map(links.map(([, , path = ""], index) => [path, String(targets[index])]));
}

export function treeOf(mirror: Mirror, commit: string): Promise<string> {
  return git(mirror.gitDir, ["rev-parse", `${commit}^{tree}`]);
}

/** A commit taken apart again, for a forge that makes its own signed copy. */
export async function contentOf(mirror: Mirror, commit: Commit): Promise<CommitContent> {
  const [{ changes }, baseTree] = await Promise.all([compare(mirror, commit), treeOf(mirror, commit.base)]);
  const kept = changes.filter((change) => change.newMode !== ABSENT_MODE);
  const deleted = changes.filter((change) => change.newMode === ABSENT_MODE);
  const contents = await readBlobs(
    mirror,
    kept.map((change) => change.blob),
  );
  const files = [
    ...deleted.map(({ path, oldMode }) => ({ path, mode: oldMode, content: null })),
    ...kept.map(({ path, newMode }, index) => ({ path, mode: newMode, content: contents[index] as Buffer })),
  ];
  return { base: commit.base, baseTree, message: commit.message, files };
}

async function readBlobs(mirror: Mirror, ids: string[]): Promise<Buffer[]> {
  if (ids.length === 0) return [];
  const output = await gitBytes(mirror.gitDir, ["cat-file", "--batch=%(objectsize)"], {
    input: `${ids.join("\n")}\n`,
  });
  let offset = 0;
  return ids.map(() => {
    const start = output.indexOf("\n", offset) + 1;
    const end = start + Number(output.toString("latin1", offset, start));
    offset = end + 1;
    return output.subarray(start, end);
  });
}
