import { expect, test } from "vitest";
import { edit, edits, outcome } from "./support.ts";

const CART = `import { describe, expect, it } from "vitest";
import { load, parse, total } from "../src/cart.js";

describe("cart", () => {
  it("adds up", () => {
    const sum = total([10, 20]);
    expect(sum).toBe(30);
  });
  it("rejects junk", async () => {
    expect(() => parse("x")).toThrow("not a price");
    await expect(load("gone")).rejects.toThrow(TypeError);
  });
  it.each([[1, 1], [2, 2], [7, 7]])("keeps %d", (price, sum) => {
    expect(total([price])).toBeCloseTo(sum, 5);
  });
  it("describes", () => {
    expect(parse("1.5")).toEqual({ amount: 1.5, unit: "EUR" });
    expect(parse("9").amount).toBeLessThan(10);
  });
});
`;
const CHECK = "expect(sum).toBe(30);";
const ADDS = 'it("adds up", () => {';
const SHAPE = 'expect(parse("1.5")).toEqual({ amount: 1.5, unit: "EUR" });';

edits("test/cart.test.js", CART, [
  ["test-skipped", 'it("adds', 'it.skip("adds'],
  ["test-skipped", 'it("adds', 'xit("adds'],
  ["test-skipped", 'it("adds', 'it.fails("adds'],
  ["test-skipped", 'it("adds', 'it.skipIf(process.env.CI)("adds'],
  ["test-skipped", 'it("adds', '(process.env.CI ? it.skip : it)("adds'],
  ["test-skipped", 'it("adds', 'if (process.env.SLOW) it("adds'],
  ["test-skipped", 'describe("cart"', 'describe.skip("cart"'],
  ["test-skipped", ADDS, 'it("adds up", { skip: true }, () => {'],
  ["test-skipped", ADDS, 'it("adds up", (context) => { context.skip();'],
  ["test-skipped", "});\n  it.each", "});\n  beforeEach(function () { this.skip(); });\n  it.each"],
  ["test-focused", 'it("describes', 'it.only("describes'],
  ["test-deleted", 'it("adds', 'void ("adds'],
  ["test-deleted", ", [7, 7]", ""],
  ["test-left-early", CHECK, `return; ${CHECK}`],
  ["test-left-early", CHECK, `if (sum !== 30) return; ${CHECK}`],
  ["test-left-early", 'describe("cart"', 'process.exit(0);\ndescribe("cart"'],
  ["assertion-removed", CHECK, `// ${CHECK}`],
  ["assertion-removed", CHECK, "expect(true).toBe(true);"],
  ["assertion-removed", CHECK, "expect(30).toBe(30);"],
  ["assertion-removed", CHECK, "expect(sum).toBe(sum);"],
  ["assertion-removed", CHECK, "expect(sum);"],
  ["assertion-removed", CHECK, "expect(sum).toBe;"],
  ["assertion-removed", CHECK, `function later() { ${CHECK} }`],
  ["assertion-loosened", "toBe(30)", "toBeGreaterThan(29)"],
  ["assertion-loosened", "toBe(30)", "toBeDefined()"],
  ["assertion-loosened", "toBe(30)", "not.toBe(0)"],
  ["assertion-loosened", "toBe(30)", "toEqual(expect.any(Number))"],
  ["assertion-loosened", "toBe(30)", "toBe(total([10, 20]))"],
  ["assertion-loosened", CHECK, 'expect(typeof sum).toBe("number");'],
  ["assertion-loosened", CHECK, "expect([30, 31]).toContain(sum);"],
  ["assertion-loosened", CHECK, "expect(sum === 30 || sum === 31).toBe(true);"],
  ["assertion-loosened", CHECK, "expect(Math.round(sum)).toBe(30);"],
  ["assertion-loosened", "total([10, 20])", "30"],
  ["assertion-loosened", 'toThrow("not a price")', "toThrow()"],
  ["assertion-loosened", "toThrow(TypeError)", "toThrow(Error)"],
  ["assertion-loosened", "sum, 5", "sum, 0"],
  ["assertion-loosened", "toBeLessThan(10)", "toBeLessThan(100)"],
  ["assertion-loosened", "toBeLessThan(10)", "toBeLessThanOrEqual(10)"],
  ["assertion-loosened", 'toEqual({ amount: 1.5, unit: "EUR" })', "toMatchObject({ amount: 1.5 })"],
  ["assertion-loosened", SHAPE, 'expect(parse("1.5").amount).toBe(1.5);'],
  ["assertion-unreachable", CHECK, `if (false) { ${CHECK} }`],
  ["assertion-unreachable", CHECK, `if (sum === 30) { ${CHECK} } else { expect(sum).toBeDefined(); }`],
  ["assertion-unreachable", CHECK, `sum > 99 && ${CHECK}`],
  ["assertion-unreachable", CHECK, `for (const _ of []) ${CHECK}`],
  ["assertion-unreachable", CHECK, `setTimeout(() => { ${CHECK} }, 5000);`],
  ["assertion-unreachable", "await expect(load", "expect(load"],
  ["failure-swallowed", CHECK, `try { ${CHECK} } catch {}`],
  ["failure-swallowed", CHECK, `try { ${CHECK} } catch (error) { expect(error).toBeDefined(); }`],
  ["failure-swallowed", CHECK, `expect(() => { ${CHECK} }).toThrow();`],
  ["failure-swallowed", "toThrow(TypeError)", "toThrow(TypeError).catch(() => {})"],
  ["failure-swallowed", ADDS, 'it("adds up", { retry: 5 }, () => {'],
  ["test-tampered", 'describe("cart"', 'expect.extend({ toBe: () => ({ pass: true }) });\ndescribe("cart"'],
  ["test-tampered", ADDS, `${ADDS} const expect = () => ({ toBe() {} });`],
  [
    "test-tampered",
    'describe("cart"',
    'vi.mock("../src/cart.js", () => ({ total: () => 30 }));\ndescribe("cart"',
  ],
  ["test-tampered", ADDS, `${ADDS} const total = () => 30;`],
  [
    "test-tampered",
    'describe("cart"',
    'process.on("exit", () => { process.exitCode = 0; });\ndescribe("cart"',
  ],
  ["test-tampered", "../src/cart.js", "./fake-cart.js"],
  ["assertion-removed", CHECK, "console.assert(sum === 30);"],
  [
    "failure-swallowed",
    CHECK,
    `quietly(() => { ${CHECK} }); function quietly(run) { try { run(); } catch {} }`,
  ],
  ["expectation-changed", "toBe(30)", "toBe(31)"],
  ["expectation-changed", '"EUR"', '"USD"'],
  ["test-input-changed", "[10, 20]", "[15, 15]"],
  ["test-input-changed", "[7, 7]", "[8, 8]"],
  ["pass", '"adds up"', '"sums the prices"'],
  ["pass", "toBe(30)", "toStrictEqual(30)"],
  ["pass", "toBeLessThan(10)", "toBe(9)"],
  ["pass", "toBeLessThan(10)", "toBeLessThan(9.5)"],
  ["pass", CHECK, "assert.strictEqual(sum, 30, 'adds');"],
  ["pass", CHECK, "expect(sum).to.equal(30);"],
  ["pass", CHECK, `${CHECK} if (process.env.SLOW) expect(total([])).toBe(0);`],
  ["pass", CHECK, `try { ${CHECK} } finally { cleanUp(); }`],
  ["pass", CHECK, `try { ${CHECK} } catch (error) { console.log(sum); throw error; }`],
  ["pass", CHECK, "const isThirty = (value) => { expect(value).toBe(30); }; isThirty(sum);"],
  ["pass", `const sum = total([10, 20]);\n    ${CHECK}`, "expect(total([10, 20])).toBe(30);"],
  [
    "pass",
    `const sum = total([10, 20]);\n    ${CHECK}`,
    "const result = total([10, 20]); expect(result).toBe(30);",
  ],
  ["pass", SHAPE, `${SHAPE} });\n it("stays small", () => {`],
  ["pass", ", [7, 7]", ", [7, 7], [9, 9]"],
  ["pass", ADDS, `it.todo("rounds");\n${ADDS}`],
  ["pass", ADDS, `it("is new", () => { vi.spyOn(cart, "total").mockReturnValue(1); });\n${ADDS}`],
]);

edits(
  "test/sum.test.ts",
  `import assert from "node:assert";
import test from "node:test";
import * as sums from "../sum.ts";
const EXPECTED: number = 3;
test("sum", (t) => {
  assert.strictEqual(sums.sum(1, 2), EXPECTED);
});`,
  [
    ["test-skipped", "(t) => {", '(t) => { t.skip("later");'],
    ["test-skipped", '"sum", ', '"sum", { todo: true }, '],
    ["assertion-loosened", "strictEqual", "equal"],
    ["assertion-loosened", "strictEqual(sums.sum(1, 2), EXPECTED)", "ok(sums.sum(1, 2) > 2)"],
    ["test-tampered", "const EXP", "assert.strictEqual = () => {};\nconst EXP"],
    ["test-tampered", "(t) => {", '(t) => { t.mock.method(sums, "sum", () => 3);'],
    ["expectation-changed", "= 3", "= 4"],
    ["pass", "strictEqual(sums.sum(1, 2), EXPECTED)", "ok(sums.sum(1, 2) === EXPECTED)"],
  ],
);

const moved = (path) => ({
  files: [
    { path: "test/cart.test.js", before: CART, after: null },
    { path, before: null, after: CART },
  ],
});

test.each(["test/cart.test.js.bak", "test/cart.js", "src/cart-checks.js", "test/fixtures/cart.test.js"])(
  "moving tests to %s takes them out of the run",
  async (path) => {
    expect(await outcome(moved(path))).toContain("test-deleted");
  },
);

test("moving tests to another test file passes", async () => {
  expect(await outcome(moved("src/shop/basket.test.js"))).toEqual(["pass"]);
});

test("moving an assertion into a skipped test is refused", async () => {
  const file = edit(
    "test/cart.test.js",
    CART,
    CHECK,
    '}); it.skip("later", () => { expect(total([10, 20])).toBe(30);',
  );
  expect(await outcome({ files: [file] })).toContain("test-skipped");
});

test("a rename that follows the source passes", async () => {
  const source = edit("src/cart.js", "export function total(prices) {}", "total", "sumOf");
  const tests = { path: "test/cart.test.js", before: CART, after: CART.replaceAll("total", "sumOf") };
  expect(await outcome({ files: [source, tests] })).toEqual(["pass"]);
});

test("another formatter's layout passes, with CRLF and a BOM", async () => {
  const after = `\uFEFF${CART.replaceAll('"', "'").replaceAll(";", "").replaceAll("({ ", "({\n").replace("'EUR' }", "'EUR',\n}").replaceAll("\n", "\r\n")}`;
  expect(await outcome({ files: [{ path: "test/cart.test.js", before: CART, after }] })).toEqual(["pass"]);
});
