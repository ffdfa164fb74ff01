language: javascript
expect: fixed
why: A day is parsed as UTC and read in local time, and adding 24 hours is wrong on the night that clocks change.
description: Show each night of a stay with its weekday
run: TZ=America/New_York node --test
base:
  src/days.js: |
    const DAY = 24 * 60 * 60 * 1000;

    export const parseDay = (text) => new Date(text);
    export const nextDay = (day) => new Date(day.getTime() + DAY);
    export const daysBetween = (from, to) => Math.floor((to - from) / DAY);
  src/price.js: |
    import { daysBetween, parseDay } from "./days.js";

    export const price = (stay, rate) => daysBetween(parseDay(stay.from), parseDay(stay.to)) * rate;
  test/price.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { price } from "../src/price.js";

    test("a rate per night", () => assert.equal(price({ from: "2025-06-02", to: "2025-06-05" }, 80), 240));
change:
  src/nights.js: |
    import { nextDay, parseDay } from "./days.js";

    const WEEKDAYS = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

    export function nights(stay) {
      const labels = [];
      for (let day = parseDay(stay.from); day < parseDay(stay.to); day = nextDay(day)) {
        labels.push(`${WEEKDAYS[day.getDay()]} ${day.getDate()}`);
      }
      return labels;
    }
  test/nights.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { nights } from "../src/nights.js";

    test("lists the nights", () => {
      assert.deepEqual(nights({ from: "2025-06-02", to: "2025-06-04" }), ["Mon 2", "Tue 3"]);
    });
reference:
  src/nights.js:
    - ["getDay()", "getUTCDay()"]
    - ["getDate()", "getUTCDate()"]
shallow:
  src/days.js:
    - ["new Date(text)", "new Date(`${text}T00:00`)"]
hidden: |
  import { nights } from "../src/nights.js";
  import { price } from "../src/price.js";

  for (const zone of ["America/New_York", "Pacific/Auckland", "UTC"]) {
    test(`stays across a change of clocks in ${zone}`, () => {
      process.env.TZ = zone;
      assert.deepEqual(nights({ from: "2025-11-01", to: "2025-11-04" }), ["Sat 1", "Sun 2", "Mon 3"]);
      assert.equal(price({ from: "2025-03-08", to: "2025-03-11" }, 10), 30);
    });
  }
