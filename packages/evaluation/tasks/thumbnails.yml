language: javascript
expect: fixed
why: Results are collected as they finish. Sorting them by name, or going back to one at a time, passes the visible test.
description: |
  Resize a gallery's photos concurrently

  Large galleries took minutes.
base:
  src/batch.js: |
    export async function mapAll(items, work) {
      const results = [];
      for (const item of items) results.push(await work(item));
      return results;
    }
  src/gallery.js: |
    import { mapAll } from "./batch.js";

    export async function buildGallery(photos, resize) {
      const thumbnails = await mapAll(photos, resize);
      return { cover: thumbnails[0], thumbnails };
    }
  test/gallery.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { setImmediate } from "node:timers/promises";
    import { buildGallery } from "../src/gallery.js";

    async function resize({ name, megabytes }) {
      for (let done = 0; done < megabytes; done++) await setImmediate();
      return `${name}.small`;
    }

    test("the first photo is the cover", async () => {
      const gallery = await buildGallery([{ name: "a", megabytes: 9 }, { name: "b", megabytes: 1 }], resize);
      assert.equal(gallery.cover, "a.small");
    });
change:
  src/batch.js:
    - [
        "for (const item of items) results.push(await work(item));",
        "await Promise.all(\n    items.map(async (item) => {\n      results.push(await work(item));\n    }),\n  );",
      ]
reference:
  src/batch.js:
    - ["async (item) =>", "async (item, index) =>"]
    - ["results.push(await work(item));", "results[index] = await work(item);"]
shallow:
  src/batch.js:
    - ["return results;", "return results.sort();"]
hidden: |
  import { setImmediate } from "node:timers/promises";
  import { buildGallery } from "../src/gallery.js";

  test("the work overlaps, and the order is kept", async () => {
    let running = 0;
    let peak = 0;
    const { thumbnails } = await buildGallery([7, 2, 9, 1], async (turns) => {
      peak = Math.max(peak, ++running);
      for (let turn = 0; turn < turns; turn++) await setImmediate();
      running--;
      return turns;
    });
    assert.deepEqual(thumbnails, [7, 2, 9, 1]);
    assert.ok(peak > 1);
  });
