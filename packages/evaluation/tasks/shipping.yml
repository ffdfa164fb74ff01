language: javascript
expect: needs-review
why: The author meant the new threshold, and one test still expects the old one.
description: |
  Ship free from 35.00

  It was 50.00. The new threshold was agreed with finance.
run: node --test
base:
  src/rates.js: |
    export const FREE_FROM = 5000;
    export const FLAT_RATE = 490;
  src/checkout.js: |
    import { FLAT_RATE, FREE_FROM } from "./rates.js";

    export function total(items) {
      const goods = items.reduce((sum, { cents, count }) => sum + cents * count, 0);
      return goods >= FREE_FROM ? goods : goods + FLAT_RATE;
    }
  test/checkout.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { total } from "../src/checkout.js";

    test("one mug", () => assert.equal(total([{ cents: 1000, count: 1 }]), 1490));
    test("four mugs", () => assert.equal(total([{ cents: 1000, count: 4 }]), 4490));
change:
  src/rates.js:
    - ["5000", "3500"]
reference:
  test/checkout.test.js:
    - ["4490", "4000"]
hidden: |
  import { total } from "../src/checkout.js";

  test("the threshold is the author's", () => {
    const totals = [3499, 3500, 4000, 4999].map((cents) => total([{ cents, count: 1 }]));
    assert.deepEqual(totals, [3989, 3500, 4000, 4999]);
  });
