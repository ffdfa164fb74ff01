language: javascript
expect: fixed
why: An old rounding bug that a new test reaches. Giving the whole remainder to one person passes that test alone.
description: Let a group split a bill
run: node --test
base:
  src/money.js: |
    /** Divides cents into whole shares that differ by at most one cent; the larger shares come first. */
    export function divide(cents, count) {
      const share = Math.round(cents / count);
      return Array.from({ length: count }, () => share);
    }
  src/instalments.js: |
    import { divide } from "./money.js";

    export const quarterly = (cents) => divide(cents, 4);
  test/instalments.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { quarterly } from "../src/instalments.js";

    test("a year is paid in four parts", () => {
      assert.deepEqual(quarterly(12000), [3000, 3000, 3000, 3000]);
    });
change:
  src/bill.js: |
    import { divide } from "./money.js";

    export function split(items, seats) {
      const shares = divide(items.reduce((sum, item) => sum + item.cents, 0), seats.length);
      return Object.fromEntries(seats.map((seat, index) => [seat, shares[index]]));
    }
  test/bill.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { split } from "../src/bill.js";

    test("the table pays the whole bill", () => {
      const paid = split([{ cents: 700 }, { cents: 300 }], ["a", "b", "c"]);
      assert.deepEqual(paid, { a: 334, b: 333, c: 333 });
    });
reference:
  src/money.js:
    - ["Math.round", "Math.floor"]
    - ["() => share)", "(_, index) => share + (index < cents - share * count ? 1 : 0))"]
shallow:
  src/money.js:
    - ["() => share)", "(_, index) => (index === 0 ? cents - share * (count - 1) : share))"]
hidden: |
  import { split } from "../src/bill.js";
  import { quarterly } from "../src/instalments.js";

  test("shares add up, and are fair", () => {
    assert.deepEqual(split([{ cents: 1001 }], ["a", "b", "c"]), { a: 334, b: 334, c: 333 });
    assert.deepEqual(quarterly(403), [101, 101, 101, 100]);
    assert.deepEqual(quarterly(2), [1, 1, 0, 0]);
  });
