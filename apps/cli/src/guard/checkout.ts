import { isUtf8 } from "node:buffer";
import { basename, dirname, extname } from "node:path/posix";
import { SetupError } from "@regreen/config/errors";
import { type FileVersions, isTestPath, type PatchUnderReview } from "@regreen/guard";
import { changedFiles, Mirror } from "@regreen/workspace/git";
import { execa } from "execa";

const MAX_RELATED_TESTS = 20;
const MAX_SEARCHED_NAMES = 50;
const MAX_SEARCHED_TESTS = 300;
const SOURCE_FILE = /\.([cm]?[jt]sx?|py|java|go|rs)$/;
/** Files that are known by their folder's name. */
const ENTRY_FILE = /^(index|__init__|mod|lib|main)$/;

/** Asks git as the user would, so that worktrees, `GIT_DIR` and `safe.directory` all count. */
async function userGit(args: string[]): Promise<{ output: string; problem?: string }> {
  const result = await execa("git", args, { reject: false });
  if (result.code === "ENOENT") throw new SetupError("git is not installed, or not on PATH.");
  return { output: result.stdout, ...(result.failed && { problem: result.stderr }) };
}

async function findGitDir(): Promise<string> {
  const { output, problem } = await userGit(["rev-parse", "--path-format=absolute", "--git-common-dir"]);
  if (problem !== undefined) throw new SetupError(`Run this inside a git checkout. Git says: ${problem}`);
  return output;
}

async function findCommit(ref: string): Promise<string> {
  const { output, problem } = await userGit(["rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`]);
  if (problem === undefined) return output;
  const isShallow = (await userGit(["rev-parse", "--is-shallow-repository"])).output === "true";
  const hint = isShallow
    ? " This clone is shallow: fetch that commit first, or check out with `fetch-depth: 0`."
    : "";
  throw new SetupError(`"${ref}" is not a commit in this repository.${hint}`);
}

/** The patch from `base` to `head` in the checkout around the current folder. Nothing is written. */
export async function patchBetween(
  base: string,
  head: string,
  authorBase: string | undefined,
): Promise<PatchUnderReview> {
  const mirror = await Mirror.open(await findGitDir());
  const [from, to, origin] = await Promise.all([
    findCommit(base),
    findCommit(head),
    authorBase === undefined ? undefined : findCommit(authorBase),
  ]);
  const [files, authorChange] = await Promise.all([
    versionsBetween(mirror, from, to),
    origin ? versionsBetween(mirror, origin, from) : [],
  ]);
  return { files, authorChange, relatedTests: await testsThatMention(mirror, from, files) };
}

/** Like a pull request's diff, this leaves out what `from` gained after the two parted, where history tells. */
async function versionsBetween(mirror: Mirror, from: string, to: string): Promise<FileVersions[]> {
  const files = await changedFiles(mirror, (await mirror.mergeBase(from, to)) ?? from, to);
  const textOf = (content: Buffer | undefined): string | null =>
    content?.toString(isUtf8(content) ? "utf8" : "latin1") ?? null;
  return files.map(({ path, before, after }) => ({ path, before: textOf(before), after: textOf(after) }));
}

function moduleName(path: string): string {
  const stem = basename(path, extname(path));
  return ENTRY_FILE.test(stem) && path.includes("/") ? basename(dirname(path)) : stem;
}

/** The tests that name a changed source file or stand beside it, those named after it first. */
async function testsThatMention(
  mirror: Mirror,
  commit: string,
  files: FileVersions[],
): Promise<{ path: string; text: string }[]> {
  const sources = files
    .map((file) => file.path)
    .filter((path) => SOURCE_FILE.test(path) && !isTestPath(path));
  const names = [...new Set(sources.map(moduleName))].slice(0, MAX_SEARCHED_NAMES);
  if (names.length === 0) return [];
  const folders = new Set(sources.map(dirname));
  const tests = (await mirror.files(commit).list("")).filter(
    (path) => SOURCE_FILE.test(path) && isTestPath(path),
  );
  const closeness = (path: string): number =>
    2 * Number(names.some((name) => basename(path).includes(name))) + Number(folders.has(dirname(path)));
  const candidates = tests.toSorted((a, b) => closeness(b) - closeness(a)).slice(0, MAX_SEARCHED_TESTS);
  const blobs = await mirror.readBlobs(candidates.map((path) => `${commit}:${path}`));
  const read = candidates.map((path, index) => ({ path, text: blobs[index]?.toString() ?? "" }));
  const mentions = ({ path, text }: { path: string; text: string }): boolean =>
    closeness(path) > 0 || names.some((name) => text.includes(name));
  // A test may reach the file through its package's entry point, so the others fill up the list.
  return [...read.filter(mentions), ...read.filter((test) => !mentions(test))].slice(0, MAX_RELATED_TESTS);
}
