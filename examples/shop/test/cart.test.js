import assert from "node:assert/strict";
import { test } from "node:test";
import { subtotal, total } from "../src/cart.js";

test("adds up the items", () => {
  assert.equal(subtotal([{ price: 250, quantity: 4 }]), 1000);
});

test("charges shipping on a small order", () => {
  assert.equal(total([{ price: 1000, quantity: 1 }]), 1495);
});

test("ships a large order for free", () => {
  assert.equal(total([{ price: 5000, quantity: 1 }]), 5000);
});
