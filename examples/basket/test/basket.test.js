const assert = require("node:assert/strict");
const { test } = require("node:test");
const { addOnce, createBasket } = require("../src/basket.js");

test("holds an item once", () => {
  const basket = createBasket();
  basket.dispatch(addOnce("tea"));
  basket.dispatch(addOnce("tea"));
  assert.deepEqual(basket.getState(), ["tea"]);
});
