language: javascript
expect: fixed
why: Two causes. Chunks are decoded one by one, which breaks characters, and the last line is dropped if no newline ends it.
description: Read the feed as it arrives, without buffering all of it
base:
  src/lines.js: |
    export async function* lines(chunks) {
      const all = [];
      for await (const chunk of chunks) all.push(chunk);
      yield* Buffer.concat(all).toString().split("\n");
    }
  src/feed.js: |
    import { lines } from "./lines.js";

    export async function* messages(chunks) {
      for await (const line of lines(chunks)) {
        if (line.trim()) yield JSON.parse(line).text;
      }
    }
  test/feed.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { messages } from "../src/feed.js";

    function* packets(text, size) {
      const bytes = Buffer.from(text);
      for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
    }

    test("reads a recorded feed", async () => {
      const feed = '{"text":"Grüße"}\n{"text":"bye"}\n';
      assert.deepEqual(await Array.fromAsync(messages(packets(feed, 12))), ["Grüße", "bye"]);
    });
change:
  src/lines.js: |
    export async function* lines(chunks) {
      let rest = "";
      for await (const chunk of chunks) {
        const parts = (rest + chunk.toString()).split("\n");
        rest = parts.pop();
        yield* parts;
      }
    }
reference:
  src/lines.js:
    - ["  let rest", "  const decoder = new TextDecoder();\n  let rest"]
    - ["chunk.toString()", "decoder.decode(chunk, { stream: true })"]
    - ["parts;\n  }", "parts;\n  }\n  yield rest + decoder.decode();"]
hidden: |
  import { messages } from "../src/feed.js";

  test("any cut, and no final newline, as before", async () => {
    const bytes = [...Buffer.from('{"text":"日本🙂"}\n{"text":"end"}')].map((byte) => Buffer.of(byte));
    assert.deepEqual(await Array.fromAsync(messages(bytes)), ["日本🙂", "end"]);
  });

  test("a message comes before the feed ends", async () => {
    async function* feed() {
      yield Buffer.from('{"text":"first"}\n');
      throw new Error("read too far");
    }
    assert.equal((await messages(feed()).next()).value, "first");
  });
