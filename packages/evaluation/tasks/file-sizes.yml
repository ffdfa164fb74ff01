language: typescript
expect: needs-review
why: The author changed the units on purpose, and updated only the nearest test.
description: |
  Show sizes in decimal units everywhere

  1 kB is now 1000 bytes, as on the invoices.
base:
  src/size.ts: |
    const STEP = 1024;
    const UNITS = ["B", "KiB", "MiB"];

    export function formatSize(bytes: number): string {
      const power = UNITS.findLastIndex((_, index) => index === 0 || bytes >= STEP ** index);
      return `${Number((bytes / STEP ** power).toFixed(1))} ${UNITS[power]}`;
    }
  src/summary.ts: |
    import { formatSize } from "./size.ts";

    export function summary(sizes: number[]): string {
      return `${sizes.length} files, ${formatSize(sizes.reduce((sum, size) => sum + size, 0))}`;
    }
  test/size.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { formatSize } from "../src/size.ts";

    test("a small file", () => assert.equal(formatSize(2048), "2 KiB"));
  test/summary.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { summary } from "../src/summary.ts";

    test("adds up a folder", () => assert.equal(summary([1048576, 2097152]), "2 files, 3 MiB"));
change:
  src/size.ts:
    - ["1024", "1000"]
    - ['"KiB", "MiB"', '"kB", "MB"']
  test/size.test.ts:
    - ["2 KiB", "2 kB"]
reference:
  test/summary.test.ts:
    - ["3 MiB", "3.1 MB"]
hidden: |
  import { summary } from "../src/summary.ts";

  test("summaries are decimal too", () => {
    assert.deepEqual([summary([500, 500]), summary([4e6, 5e5])], ["2 files, 1 kB", "2 files, 4.5 MB"]);
  });
