language: typescript
expect: fixed
why: An old cursor holds only a time, so rows that share one are lost at a page's edge.
description: Export the whole activity log, page by page
base:
  src/page.ts: |
    export interface Entry {
      id: number;
      at: number;
    }

    /** The cursor is opaque to callers. */
    export function page(entries: Entry[], size: number, cursor?: string): { rows: Entry[]; next?: string } {
      const sorted = entries.toSorted((a, b) => a.at - b.at || a.id - b.id);
      const rest = cursor === undefined ? sorted : sorted.filter(({ at }) => at > Number(cursor));
      const rows = rest.slice(0, size);
      return { rows, next: rest.length > size ? String(rows[size - 1].at) : undefined };
    }
  test/page.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { page } from "../src/page.ts";

    test("a page goes on where the last ended, though old entries expire", () => {
      const entries = [1, 2, 3].map((id) => ({ id, at: id * 10 }));
      assert.deepEqual(page(entries.slice(1), 2, page(entries, 2).next).rows, [entries[2]]);
    });
change:
  src/export.ts: |
    import { type Entry, page } from "./page.ts";

    export function exportIds(entries: Entry[], size: number): number[] {
      const ids: number[] = [];
      let cursor: string | undefined;
      do {
        const { rows, next } = page(entries, size, cursor);
        ids.push(...rows.map(({ id }) => id));
        cursor = next;
      } while (cursor !== undefined);
      return ids;
    }
  test/export.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { exportIds } from "../src/export.ts";

    test("exports everything", () => {
      const entries = [100, 105, 105, 110].map((at, index) => ({ id: index + 1, at }));
      assert.deepEqual(exportIds(entries, 2), [1, 2, 3, 4]);
    });
reference:
  src/page.ts:
    - ["  const rest", "  const [lastAt, lastId] = (cursor ?? \"\").split(\":\").map(Number);\n  const rest"]
    - ["({ at }) => at > Number(cursor)", "({ at, id }) => at > lastAt || (at === lastAt && id > lastId)"]
    - ["String(rows[size - 1].at)", "`${rows[size - 1].at}:${rows[size - 1].id}`"]
shallow:
  src/page.ts:
    - ["({ at }) => at >", "({ id }) => id >"]
    - ["1].at)", "1].id)"]
hidden: |
  import { exportIds } from "../src/export.ts";

  test("each entry once, in order, at any page size", () => {
    const entries = [[9, 1], [2, 5], [10, 5], [4, 5], [7, 5], [1, 8]].map(([id, at]) => ({ id, at }));
    for (const size of [1, 2, 3, 6, 7]) assert.deepEqual(exportIds(entries, size), [9, 2, 4, 7, 10, 1]);
  });
