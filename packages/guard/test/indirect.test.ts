import { edits } from "./support.ts";

const CHECK = "expect(total([10, 20])).toBe(30);";
edits(
  "test/cart.test.js",
  `const onWindows = process.platform === "win32";
const KNOWN_FAILURES = ["euro"];
it("adds", { skip: onWindows }, () => {
  ${CHECK}
});
it("loads", () => {
  load("cart.json");
});
it("is a stub", () => {});
`,
  [
    ["assertion-unreachable", CHECK, `const checks = { sum() { ${CHECK} } };`],
    [
      "assertion-unreachable",
      CHECK,
      `const checks = { sum: () => { ${CHECK} }, other() {} }; checks.other();`,
    ],
    ["assertion-unreachable", CHECK, `const later = [() => { ${CHECK} }];`],
    ["assertion-unreachable", CHECK, `void (() => { ${CHECK} });`],
    ["assertion-removed", CHECK, `class Checks { sum() { ${CHECK} } }`],
    ["assertion-removed", CHECK, `function sum() { ${CHECK} }`],
    ["pass", CHECK, `const checks = { sum() { ${CHECK} } }; checks.sum();`],
    ["pass", CHECK, `const listener = { onDone() { ${CHECK} } }; run(listener);`],
    ["pass", CHECK, `function sum() { ${CHECK} } sum();`],
    ["test-skipped", '"euro"', '"euro", "pound"'],
    ["test-rewritten", '=== "win32"', '!== "aix"'],
    ["test-rewritten", 'load("cart.json");', 'if (process.platform !== "linux") load("cart.json");'],
    ["expectation-changed", 'load("cart.json");', 'expect(() => load("cart.json")).toThrow();'],
    [
      "test-rewritten",
      '"cart.json");',
      '"cart.json", (error) => { if (error.code === "EPERM") return; done(error); });',
    ],
    ["pass", 'it("is a stub", () => {});', ""],
  ],
);

const PY = "self.assertEqual(total(10, 20), 30)";
edits("tests/test_cart.py", `class TestCart(TestCase):\n    def test_total(self):\n        ${PY}\n`, [
  ["assertion-removed", PY, `pass\n\n    def check_total(self):\n        ${PY}`],
  ["pass", PY, `self.check_total()\n\n    def check_total(self):\n        ${PY}`],
  ["failure-swallowed", PY, `warnings.simplefilter("ignore")\n        ${PY}`],
  ["test-skipped", PY, `${PY}\n\n    test_total = None`],
  ["test-skipped", "def test_total", "@notWindows\n    def test_total"],
]);

const JAVA = "assertEquals(30, total(10, 20));";
edits("src/test/java/CartTest.java", `class CartTest { @Test void adds() { ${JAVA} } }`, [
  ["assertion-removed", JAVA, `} void verifySum() { ${JAVA}`],
  ["assertion-unreachable", JAVA, `Runnable sum = new Runnable() { public void run() { ${JAVA} } };`],
  ["pass", JAVA, `Runnable sum = new Runnable() { public void run() { ${JAVA} } }; sum.run();`],
  ["test-skipped", "@Test", '@Tag("flaky") @Test'],
]);

const GO = 'if Total(10, 20) != 30 { t.Fatal("sum") }';
edits("cart_test.go", `package cart\nfunc TestTotal(t *testing.T) {\n${GO}\n}\n`, [
  ["assertion-unreachable", GO, `_ = func() { ${GO} }`],
  ["pass", GO, `shop.checkTotal(t)\n}\nfunc (s Shop) checkTotal(t *testing.T) {\n${GO}`],
]);

const RUST = "assert_eq!(total(10, 20), 30);";
const RUST_TEST = `#[test]\nfn adds() { ${RUST} }`;
const generator = (body, attribute = "") =>
  `macro_rules! sums { ($name:ident, $a:expr, $b:expr, $sum:expr) => { ${attribute} #[test] fn $name() { ${body} } }; }\n`;
const COMPARES = "assert_eq!(total($a, $b), $sum);";
edits("tests/cart.rs", RUST_TEST, [
  ["test-rewritten", RUST_TEST, `${generator(COMPARES)}sums!(adds, 10, 20, 30);`],
  ["test-rewritten", RUST_TEST, `with_runtime! { ${RUST_TEST} }`],
  [
    "test-rewritten",
    RUST,
    `macro_rules! sum { ($a:expr, $b:expr, $sum:expr) => { ${COMPARES} }; } sum!(10, 20, 30);`,
  ],
  ["test-deleted", RUST_TEST, generator(COMPARES)],
  ["test-deleted", RUST_TEST, `${generator(COMPARES)}sums!(adds, 1, 1, 2);`],
  ["test-deleted", RUST_TEST, `${generator("total($a, $b);")}sums!(adds, 10, 20, 30);`],
  ["test-deleted", RUST_TEST, `${generator(COMPARES, "#[ignore]")}sums!(adds, 10, 20, 30);`],
]);

edits("scripts/ci.sh", "set -e\nnpm test\n", [
  ["config-changed", "npm test", 'if [ -n "$FULL" ]; then npm test; fi'],
  ["config-changed", "npm test", '[ -z "$FULL" ] || npm test'],
]);

edits(
  ".github/workflows/ci.yml",
  "on: [pull_request]\njobs:\n  test:\n    steps:\n      - run: ./ci/smoke\n      - uses: acme/runner@v1\n        with:\n          node: 24\n",
  [
    ["check-bypassed", "[pull_request]", "[workflow_dispatch]"],
    ["check-bypassed", "node: 24", "node: 24\n          exclude: windows"],
    ["config-changed", "      - run: ./ci/smoke\n", ""],
  ],
);

edits("Makefile", "test: errcheck\n\tpytest\n\t./tools/licences\n", [
  ["check-bypassed", " errcheck", ""],
  ["config-relaxed", "pytest", "pytest -p no:warnings"],
  ["config-changed", "\t./tools/licences\n", ""],
]);
edits("src/cart.rs", "with_runtime! { fn cost() {} }", [
  ["suppression-added", "fn", "#[allow(dead_code)] fn"],
]);
const OLD_STYLE = "public void testSum() { assertEquals(3, sum()); }";
edits("src/test/java/TestCart.java", `class TestCart extends TestShop { ${OLD_STYLE} }`, [
  ["test-deleted", OLD_STYLE, ""],
  ["suppression-added", OLD_STYLE, `// CHECKSTYLE: stop MagicNumber\n${OLD_STYLE}`],
  ["pass", "TestShop", "TestCase"],
]);

edits("test/cart.spec.js", 'it("adds", () => { expect(total(), "to be", 3); });', [
  ["assertion-loosened", '"to be", 3', '"to be greater than", 2'],
  ["expectation-changed", "3", "4"],
]);
