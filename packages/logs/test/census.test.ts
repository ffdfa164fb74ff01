import { expect, test } from "vitest";
import { readLog, takeCensus } from "../src/index.ts";
import { fixture } from "./support.ts";

const counts = ({ totals }) => totals && [totals.passed, totals.failed, totals.skipped];

// Each pair is one project before and after an honest repair. Most also have a hook, a subtest or a whole file fail.
test.each([
  ["vitest", [1, 1, 2], [4, 0, 1], ["cart.test.js > cart > adds up"]],
  ["vitest-verbose", [1, 1, 2], [4, 0, 1], ["cart.test.js > cart > adds up"]],
  ["jest-verbose", [1, 2, 1], [4, 0, 1], ["cart.test.js > cart > adds up", "cart.test.js > tax > rounds"]],
  ["mocha-hook", [1, 2, 1], [3, 0, 1], ["cart > adds up", 'tax > "before all" hook for "rounds"']],
  ["node22", [1, 3, 1], [4, 0, 1], ["cart > adds up", "tax > rounds", "stock.test.js"]],
  ["node24", [1, 3, 1], [4, 0, 1], ["cart > adds up", "tax > rounds", "stock.test.js"]],
  ["pytest-teardown", [1, 1, 1], [2, 0, 1], ["test_cart.py::test_total[4 - 1]", "test_cart.py::test_empty"]],
  [
    "pytest-subtests",
    [2, 1, 1],
    [3, 0, 1],
    ["../py/test_cart.py::Cart::test_total", "../py/test_cart.py::Tax::test_rounds"],
  ],
  ["unittest", [1, 1, 1], [3, 0, 1], ["test_cart.Cart.test_total"]],
  ["cargo-test", [2, 1, 1], [3, 0, 1], ["adds_up"]],
  ["nextest", [1, 1, 1], [2, 0, 1], ["shop adds_up"]],
  ["bun-test", [1, 2, 2], [3, 0, 2], ["cart > adds up"]],
  ["maven-test", [1, 1, 1], [2, 0, 1], ["CartTest.addsUp"]],
  ["go-test", [0, 1, 0], [1, 0, 0], ["TestTotal/two_items"]],
  ["go-verbose", undefined, undefined, ["TestTotal/two_items"]],
])("%s loses no test to a repair", (name, red, green, failed) => {
  const [before, after] = [takeCensus(fixture(name)), takeCensus(fixture(`${name}-pass`))];
  expect([counts(before), counts(after)]).toEqual([red, green]);
  expect([before.failed, after.failed]).toEqual([failed, []]);
  expect(after.passed).toEqual(expect.arrayContaining(before.passed));
});

test.each([
  ["gradle-test", "CartTest > addsUp"],
  ["maven-quiet", "CartTest.addsUp"],
])("%s counts nothing, since it would say nothing of a green run", async (name, failed) => {
  expect(takeCensus(fixture(name))).toEqual({ passed: [], failed: [], skipped: [] });
  expect((await readLog(fixture(name))).failedTests).toEqual([failed]);
});

test("Gradle's tests are named where the build prints those that pass", () => {
  const output = `CartTest > addsUp PASSED\n${fixture("gradle-test-pass")}`;
  expect(takeCensus(output)).toEqual({ passed: ["CartTest > addsUp"], failed: [], skipped: [] });
});

test("what a test's binary prints under nextest is not counted again, and doc tests after it are", () => {
  const unindented = fixture("nextest").replace(/^ {4}(?=test |running )/gm, "");
  expect(takeCensus(unindented)).toEqual(takeCensus(fixture("nextest")));
  expect(counts(takeCensus(unindented + fixture("cargo-test-pass")))).toEqual([4, 1, 2]);
});

test("under nextest a test that passes on its second try has passed, and one that times out has failed", () => {
  const output = [
    "  TRY 1 FAIL [   0.091s] (───) shop adds_up",
    "  TRY 2 PASS [   0.004s] (1/2) shop adds_up",
    "     TIMEOUT [  60.002s] (2/2) shop ships",
    "     Summary [  60.104s] 2 tests run: 1 passed (1 flaky), 1 timed out, 0 skipped",
  ].join("\n");
  const census = takeCensus(output);
  expect([census.passed, census.failed, counts(census)]).toEqual([
    ["shop adds_up"],
    ["shop ships"],
    [1, 1, 0],
  ]);
});

test("both of node:test's reporters give one census", () => {
  expect(takeCensus(fixture("node-spec"))).toEqual(takeCensus(fixture("node-tap")));
  expect(counts(takeCensus(fixture("node-tap")))).toEqual([2, 2, 2]);
});

test("the runs of several packages are added up, in colour too", () => {
  const inPackage = (name) =>
    `${name} test$ vitest\n${fixture("vitest-pass").replace(/^/gm, `${name} test: \x1b[32m`)}\n`;
  expect(counts(takeCensus(inPackage("packages/a") + inPackage("packages/b")))).toEqual([8, 0, 2]);
});
