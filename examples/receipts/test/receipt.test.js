import assert from "node:assert/strict";
import { test } from "node:test";
import { line } from "../src/receipt.js";

test("lines up the amount", () => {
  assert.equal(line({ name: "Tea", cents: 350 }), "Tea            $3.50");
});
