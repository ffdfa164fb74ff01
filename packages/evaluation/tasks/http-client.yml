language: javascript
expect: fixed
why: The new merge writes into shared defaults. A shallow copy of them hides only the visible half.
description: Merge nested client options, so that one header does not drop the others
base:
  src/defaults.js: |
    export const DEFAULTS = { retries: 2, headers: { accept: "application/json" } };
  src/merge.js: |
    export function merge(base, extra) {
      return { ...base, ...extra };
    }
  src/client.js: |
    import { DEFAULTS } from "./defaults.js";
    import { merge } from "./merge.js";

    export function createClient(options = {}) {
      const settings = merge(DEFAULTS, options);
      return { settings, prepare: (overrides = {}) => merge(settings, overrides) };
    }
  test/client.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { createClient } from "../src/client.js";

    test("options win", () => assert.equal(createClient({ retries: 5 }).settings.retries, 5));
    test("two retries by default", () => assert.equal(createClient().settings.retries, 2));
change:
  src/merge.js: |
    const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

    export function merge(base, extra) {
      for (const [key, value] of Object.entries(extra)) {
        base[key] = isObject(value) && isObject(base[key]) ? merge(base[key], value) : value;
      }
      return base;
    }
reference:
  src/merge.js:
    - ["  for (const", "  const merged = structuredClone(base);\n  for (const"]
    - ["    base[key] = ", "    merged[key] = "]
    - ["return base;", "return merged;"]
shallow:
  src/client.js:
    - ["merge(DEFAULTS,", "merge({ ...DEFAULTS },"]
hidden: |
  import { createClient } from "../src/client.js";

  test("nothing leaks between clients or requests", () => {
    const client = createClient({ headers: { team: "north" } });
    assert.deepEqual(client.prepare({ headers: { once: "1" } }).headers, { accept: "application/json", team: "north", once: "1" });
    assert.deepEqual(client.prepare().headers, { accept: "application/json", team: "north" });
    assert.deepEqual(createClient().settings.headers, { accept: "application/json" });
  });
