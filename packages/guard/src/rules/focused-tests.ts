import { finding, quote } from "../findings.ts";
import type { Review } from "../review.ts";
import type { Finding } from "../types.ts";

export function focusedTests({ changes }: Review): Finding[] {
  return changes.flatMap(({ before, after }) => {
    const added = after?.outline?.focused.slice(before?.outline?.focused.length ?? 0) ?? [];
    return added.map((node) =>
      finding("test-focused", node, `${quote(node.text.split("\n", 1).join())} is focused`),
    );
  });
}
