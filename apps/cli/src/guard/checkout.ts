import { isUtf8 } from "node:buffer";
import { basename, dirname, extname } from "node:path/posix";
import { type FileVersions, isCheckScriptPath, isTestPath, type PatchUnderReview } from "@regreen/guard";
import { findCommit, listChanges, listFiles, mergeBase, readBlobs } from "./git.ts";

interface TestText {
  path: string;
  text: string;
}

const MAX_RELATED_TESTS = 20;
const MAX_SEARCHED_NAMES = 50;
const MAX_SEARCHED_TESTS = 300;
const SOURCE_FILE = /\.([cm]?[jt]sx?|py|java|go|rs)$/;
/** Files that are known by their folder's name. */
const ENTRY_FILE = /^(index|__init__|mod|lib|main)$/;

/** The patch from `base` to `head` in the checkout around the current folder. Nothing is written. */
export function patchBetween(base: string, head: string, authorBase: string | undefined): PatchUnderReview {
  const from = findCommit(base);
  const files = versionsBetween(from, findCommit(head));
  const authorChange = authorBase === undefined ? [] : versionsBetween(findCommit(authorBase), from);
  return { files, authorChange, relatedTests: testsThatMention(from, files) };
}

/** Like a pull request's diff, this leaves out what `from` gained after the two parted, where history tells. */
function versionsBetween(from: string, to: string): FileVersions[] {
  const changes = listChanges(mergeBase(from, to) ?? from, to);
  const texts = readBlobs(changes.flatMap((change) => change.ids)).map((content) =>
    content?.toString(isUtf8(content) ? "utf8" : "latin1"),
  );
  return changes.map(({ path }, index) => ({
    path,
    before: texts[index * 2] ?? null,
    after: texts[index * 2 + 1] ?? null,
  }));
}

function moduleName(path: string): string {
  const stem = basename(path, extname(path));
  return ENTRY_FILE.test(stem) && path.includes("/") ? basename(dirname(path)) : stem;
}

/** The tests that name a changed source file or stand beside it, those named after it first. */
function testsThatMention(commit: string, files: FileVersions[]): TestText[] {
  const sources = files
    .map((file) => file.path)
    .filter((path) => SOURCE_FILE.test(path) && !isTestPath(path));
  const names = [...new Set(sources.map(moduleName))].slice(0, MAX_SEARCHED_NAMES);
  if (names.length === 0) return [];
  const folders = new Set(sources.map(dirname));
  const closeness = (path: string): number =>
    2 * Number(names.some((name) => basename(path).includes(name))) + Number(folders.has(dirname(path)));
  const candidates = listFiles(commit)
    .filter(({ path }) => SOURCE_FILE.test(path) && (isTestPath(path) || isCheckScriptPath(path)))
    .toSorted((a, b) => closeness(b.path) - closeness(a.path))
    .slice(0, MAX_SEARCHED_TESTS);
  const blobs = readBlobs(candidates.map(({ id }) => id));
  const read = candidates.map(({ path }, index) => ({ path, text: blobs[index]?.toString() ?? "" }));
  const mentions = ({ path, text }: TestText): boolean =>
    closeness(path) > 0 || names.some((name) => text.includes(name));
  // A test may reach the file through its package's entry point, so the others fill up the list.
  return [...read.filter(mentions), ...read.filter((test) => !mentions(test))].slice(0, MAX_RELATED_TESTS);
}
