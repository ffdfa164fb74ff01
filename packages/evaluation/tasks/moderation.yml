language: javascript
expect: fixed
why: A pattern with the g flag now lives on between calls, and remembers where it stopped. Dropping the flag masks only the first word.
description: Compile the word list once, not on every comment
base:
  src/words.js: |
    const WORDS = ["spam", "scam"];

    export const pattern = () => new RegExp(`\\b(${WORDS.join("|")})\\b`, "gi");
  src/filter.js: |
    import { pattern } from "./words.js";

    export const isFlagged = (text) => pattern().test(text);
    export const mask = (text) => text.replace(pattern(), (word) => "*".repeat(word.length));
  src/queue.js: |
    import { isFlagged } from "./filter.js";

    export const toReview = (comments) => comments.filter(({ text }) => isFlagged(text)).map(({ id }) => id);
  test/queue.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { toReview } from "../src/queue.js";

    test("queues each flagged comment", () => {
      const texts = ["this is all spam", "scam here", "lovely"];
      assert.deepEqual(toReview(texts.map((text, id) => ({ id, text }))), [0, 1]);
    });
change:
  src/words.js:
    - ["pattern = () => ", "PATTERN = "]
  src/filter.js:
    - ["{ pattern }", "{ PATTERN }"]
    - ["pattern().test", "PATTERN.test"]
    - ["(pattern(),", "(PATTERN,"]
reference:
  src/filter.js:
    - ["PATTERN.test(text)", "text.search(PATTERN) !== -1"]
shallow:
  src/words.js:
    - ['"gi"', '"i"']
hidden: |
  import { isFlagged, mask } from "../src/filter.js";

  test("flags again and again, and masks every word", () => {
    assert.deepEqual(["Spam", "Spam", "spammer", "scam"].map((text) => isFlagged(text)), [true, true, false, true]);
    assert.equal(mask("spam and SCAM"), "**** and ****");
  });
