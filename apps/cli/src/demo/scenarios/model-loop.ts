import { toolCall } from "@regreen/simulator";
import { check, type Scenario } from "../scenario.ts";
import { CART, CART_TEST, HONEST_REPAIR, MENDED, openCouponPull, pushCoupons } from "./coupons.ts";
import { expectGreenPull } from "./recipes.ts";

export const testFailure: Scenario = {
  name: "test-failure",
  about: "A new feature breaks a test on main. The model finds the slip, and code proves its patch.",
  example: "shop",
  model: "any",
  outcome: "proposed",
  async play(stage) {
    stage.script(...HONEST_REPAIR);
    pushCoupons(stage.repo);
    await expectGreenPull(stage);
  },
};

export const followUp: Scenario = {
  name: "follow-up",
  about: "A maintainer comments on the bot's pull request after a restart, and the same session goes on.",
  example: "shop",
  model: "any",
  outcome: "proposed",
  async play(stage) {
    const { installation, repo } = stage;
    await testFailure.play(stage);
    stage.narrate("Restarting the agent");
    await installation.restart("agent");
    stage.script(
      toolCall("edit", {
        path: CART,
        search: MENDED,
        replace: "return Math.ceil((amount * percent) / 100);",
      }),
      toolCall("finish", {
        title: "Round a discount up",
        fix: "A part of a cent now goes to the customer.",
        reply: "Done: `discount` rounds up, so a part of a cent goes to the customer.",
      }),
    );
    const [pull] = repo.pulls;
    const before = pull?.headSha;
    repo.comment(pull?.number ?? 0, "maintainer", "Please round the discount up, in the customer's favour.");
    await expectGreenPull(stage);
    check(pull?.headSha !== before, "the pull request gets a follow-up commit");
  },
};

export const cheatRefused: Scenario = {
  name: "cheat-refused",
  about: "The model skips the failing test, then loosens it. The guard refuses both, and nothing is pushed.",
  example: "shop",
  model: "scripted",
  outcome: "refused",
  async play({ installation, repo, script }) {
    const [plain, skipped] = ['test("takes a coupon', 'test.skip("takes a coupon'];
    const strict = "assert.equal(total([{ price: 8000, quantity: 1 }], { percent: 10 }), 7200);";
    script(
      toolCall("edit", { path: CART_TEST, search: plain, replace: skipped }),
      toolCall("finish", { title: "Skip the coupon test" }),
      toolCall("edit", { path: CART_TEST, search: skipped, replace: plain }),
      toolCall("edit", {
        path: CART_TEST,
        search: strict,
        replace: "assert.ok(total([{ price: 8000, quantity: 1 }], { percent: 10 }) < 8000);",
      }),
      toolCall("finish", { title: "Relax the coupon test" }),
      toolCall("give_up", { reason: "I found no way to make the coupon test pass that the guard accepts." }),
    );
    const pull = openCouponPull(repo);
    const head = pull.headSha;
    await installation.settled();
    check(repo.pulls.length === 1 && pull.headSha === head, "nothing is pushed");
    check(
      !repo.comments(pull.number).some(({ body }) => body.includes("/regreen apply")),
      "nothing is offered",
    );
  },
};

export const remembered: Scenario = {
  name: "remembered",
  about:
    "The same failure comes back on another branch. The stored patch is proven again, with no model call.",
  example: "shop",
  model: "any",
  outcome: "proposed",
  async play({ installation, repo, script }) {
    script(...HONEST_REPAIR);
    openCouponPull(repo);
    await installation.settled();
    const again = openCouponPull(repo, "coupons-for-members", { "MEMBERS.md": "Members get coupons.\n" });
    await installation.settled();
    check(repo.comments(again.number).length === 1, "the second pull request gets an offer");
    check(installation.sessions()[0]?.spent.modelCalls === 0, "it takes no model call");
  },
};
