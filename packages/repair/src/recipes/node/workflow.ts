import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { isScalar, isSeq, type Node, parseDocument, type Scalar, visit } from "yaml";
import { isVersion, meets, nearestVersion } from "./range.ts";

/** A diff that moves one job's Node versions into the range; undefined where it states none. */
export function sketchWorkflow(
  path: string,
  text: string,
  job: string | undefined,
  range: string,
): string | undefined {
  const edits: { node: Node; replacement: string }[] = [];
  const sourceOf = (node: Node): string => text.slice(node.range?.[0], node.range?.[1]);
  const isWrong = (node: unknown): node is Scalar =>
    isScalar(node) && isVersion(node.source ?? "") && !meets(node.source ?? "", range);
  const mended = (node: Scalar): string => {
    const version = node.source ?? "";
    return isWrong(node)
      ? sourceOf(node).replace(version, nearestVersion(version, range) ?? version)
      : sourceOf(node);
  };

  const document = parseDocument(text);
  const jobs = document.get("jobs");
  visit(document, {
    Pair(_, { key, value }, parents) {
      if (parents.at(-1) === jobs && String(key) !== job) return visit.SKIP;
      if (!/node/i.test(String(key))) return undefined;
      if (isWrong(value)) edits.push({ node: value, replacement: mended(value) });
      if (isSeq(value) && value.items.some(isWrong)) {
        const versions = [...new Set(value.items.filter((item) => isScalar(item)).map(mended))];
        const ending = /\s*$/.exec(sourceOf(value))?.[0];
        edits.push({ node: value, replacement: `[${versions.join(", ")}]${ending}` });
      }
      return undefined;
    },
  });
  const patched = edits.reduceRight(
    (edited, { node, replacement }) =>
      edited.slice(0, node.range?.[0]) + replacement + edited.slice(node.range?.[1]),
    text,
  );
  if (patched === text) return undefined;
  return createTwoFilesPatch(`a/${path}`, `b/${path}`, text, patched, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}
