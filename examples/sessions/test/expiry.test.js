import assert from "node:assert/strict";
import { test } from "node:test";
import { expiresAt } from "../src/expiry.js";

test("adds the lifetime", () => {
  assert.equal(expiresAt(new Date(0), "2h").getTime(), 7_200_000);
});
