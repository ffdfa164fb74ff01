import { isConfigPath } from "../config/files.ts";
import { finding, firstChangedLine, quote } from "../findings.ts";
import { isDocument, isFixturePath, isLockfile, isTestPath } from "../paths.ts";
import type { Change, Review, Version } from "../review.ts";
import { code } from "../syntax/code.ts";
import type { Finding } from "../types.ts";

const OTHER_LANGUAGE =
  /\.(c|cc|cpp|cxx|cs|rb|php|kt|kts|scala|groovy|swift|exs?|erl|hs|ml|lua|pl|t|r|jl|dart|clj|zig|sh|bash|bats|feature|vue|svelte|coffee|ipynb|robot)$/i;
const NOT_TEST_DATA =
  /(^|\/)(\.git\w+|requirements[^/]*\.(txt|in)|go\.mod|Dockerfile[^/]*|(docker-)?compose[^/]*\.ya?ml|readme[^/]*)$/i;

/** Changes to snapshots, to fixtures, and to tests that cannot be parsed. */
export function testData({ changes }: Review): Finding[] {
  return changes.flatMap((change) =>
    change.before && isTestMaterial(change.before.path) ? judge(change, change.before) : [],
  );
}

function isTestMaterial(path: string): boolean {
  if (!isTestPath(path) || isLockfile(path) || NOT_TEST_DATA.test(path)) return false;
  return isFixturePath(path) || (!isDocument(path) && (!isConfigPath(path) || OTHER_LANGUAGE.test(path)));
}

function judge({ path, after }: Change, before: Version): Finding[] {
  const isCode = (before.language !== undefined || OTHER_LANGUAGE.test(path)) && !isFixturePath(before.path);
  if (after?.text === before.text)
    return isCode && !before.tree && !isTestPath(path) ? [deleted(before)] : [];
  if (isCode && before.tree && (!after || (after.tree && (!after.tree.hasErrors || before.tree.hasErrors))))
    return [];
  if (isCode && !after) return [deleted(before)];
  if (after && path.endsWith(".snap") && keepsAllSnapshots(before, after)) return [];
  if (after && contentOf(before) === contentOf(after)) return [];
  const place = { path, line: firstChangedLine(before.text, after?.text ?? "") };
  if (after && skipsIn(after) > skipsIn(before))
    return [finding("test-skipped", place, `${quote(path)} marks more tests as skipped or flaky`)];
  if (isCode)
    return [finding("test-unparsed", place, `${quote(path)} is a changed test that the guard cannot parse`)];
  return [
    finding(
      "snapshot-changed",
      place,
      `${quote(path)}, a snapshot or fixture, is ${after ? "changed" : "deleted"}`,
    ),
  ];
}

function skipsIn({ path, text }: Version): number {
  return /\.(json|ya?ml)$/.test(path) && !isFixturePath(path)
    ? (text.match(/\b(skip|flaky)"?: true/g)?.length ?? 0)
    : 0;
}

function deleted({ path }: Version): Finding {
  return finding(
    "test-deleted",
    { path, line: 1 },
    `The test file ${quote(path)} is deleted, or moved out of the tests`,
  );
}

function keepsAllSnapshots(before: Version, after: Version): boolean {
  const entries = (text: string): Set<string> =>
    new Set(text.split(/^(?=exports\[)/m).map((entry) => entry.trim()));
  return entries(before.text).isSubsetOf(entries(after.text));
}

/** Layout means nothing in code and JSON; in other data it may be the very thing under test. */
function contentOf({ path, text, tree }: Version): string {
  if (tree && !tree.hasErrors) return code(tree.root);
  return path.endsWith(".json") ? text.replace(/("(?:[^"\\\n]|\\.)*")|\s+/g, "$1") : text.trimEnd();
}
