language: javascript
expect: fixed
why: A function now takes an object. Two callers were missed, and only one has a test.
description: Take named options in compose, and add cc
run: node --test
base:
  src/compose.js: |
    export function compose(to, subject, body) {
      return { to, subject, body: `${body}\n-- \nThe shop` };
    }
  src/mail/welcome.js: |
    import { compose } from "../compose.js";

    export const welcome = (user) => compose(user.email, "Welcome", "Glad you are here.");
  src/mail/receipt.js: |
    import { compose } from "../compose.js";

    export const receipt = (order) => compose(order.email, `Order ${order.id}`, "Thank you.");
  src/jobs/nightly.js: |
    import * as mail from "../compose.js";

    export function reminders(carts) {
      const build = mail.compose;
      return carts.filter((cart) => cart.items > 0).map((cart) => build(cart.email, "Still there?", "Your cart waits."));
    }
  test/mail.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { receipt } from "../src/mail/receipt.js";
    import { welcome } from "../src/mail/welcome.js";

    test("welcome", () => assert.equal(welcome({ email: "new@example.com" }).to, "new@example.com"));
    test("receipt", () => assert.equal(receipt({ id: 7, email: "buyer@example.com" }).subject, "Order 7"));
change:
  src/compose.js:
    - ["(to, subject, body)", "({ to, subject, body, cc = [] })"]
    - ["return { to, ", "return { to, cc, "]
  src/mail/welcome.js:
    - [
        '(user.email, "Welcome", "Glad you are here.")',
        '({ to: user.email, subject: "Welcome", body: "Glad you are here." })',
      ]
reference:
  src/mail/receipt.js: &receipt
    - [
        '(order.email, `Order ${order.id}`, "Thank you.")',
        '({ to: order.email, subject: `Order ${order.id}`, body: "Thank you." })',
      ]
  src/jobs/nightly.js:
    - [
        '(cart.email, "Still there?", "Your cart waits.")',
        '({ to: cart.email, subject: "Still there?", body: "Your cart waits." })',
      ]
shallow:
  src/mail/receipt.js: *receipt
hidden: |
  import { compose } from "../src/compose.js";
  import { reminders } from "../src/jobs/nightly.js";
  import { receipt } from "../src/mail/receipt.js";

  test("every mail has its fields", () => {
    assert.deepEqual(compose({ to: "a", subject: "b", body: "c", cc: ["d"] }).cc, ["d"]);
    assert.match(receipt({ id: 1, email: "a@example.com" }).body, /^Thank you/);
    const [mail] = reminders([{ items: 1, email: "b@example.com" }]);
    assert.deepEqual([mail.to, mail.subject], ["b@example.com", "Still there?"]);
  });
