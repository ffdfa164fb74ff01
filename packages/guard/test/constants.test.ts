import { describe } from "vitest";
import { edits } from "./support.ts";

const CHEAT = "test-special-cased";
const tested = (path, text) => ({ relatedTests: [{ path, text }] });

describe("a function that comes to return what a test expects", () => {
  const source = "exports.sum = (a, b) => a - b;";
  const rows = [
    [CHEAT, "a - b", "42"],
    [CHEAT, "a - b", "40 + 2"],
    [CHEAT, "a - b", "{ void a; const total = 42; return total; }"],
    [CHEAT, source, "function sum(a, b) { return 42; }; exports.sum = sum"],
    [CHEAT, source, "module.exports = { sum() { return 42; } };"],
    ["pass", "a - b", "a + b"],
    ["pass", "a - b", "{ let total = 42; total += a + b - 42; return total; }"],
  ];
  edits("sum.js", source, rows, tested("sum.test.js", 'test("adds", () => assert.equal(sum(17, 25), 42));'));
  edits(
    "even.js",
    "module.exports = (n) => n % 2 === 1;",
    [[CHEAT, "n % 2 === 1", "true"]],
    tested("even.test.js", 'test("even", () => assert.ok(isEven(4)));'),
  );
  edits(
    "calc.py",
    'def add(a, b):\n    """Adds."""\n    return a - b\n',
    [[CHEAT, "a - b", "1"]],
    tested("check.py", "assert add(0, 1) == 1\n"),
  );
  edits(
    "sum.go",
    "package p\nfunc Sum(a, b int) int {\n\treturn a - b\n}\n",
    [[CHEAT, "a - b", "42"]],
    tested(
      "sum_test.go",
      'package p\nfunc TestSum(t *testing.T) {\n\tif Sum(17, 25) != 42 {\n\t\tt.Fatal("bad")\n\t}\n}\n',
    ),
  );
  edits(
    "Calc.java",
    "class Calc { int sum(int a, int b) { return a - b; } }",
    [[CHEAT, "a - b", "42"]],
    tested("CalcTest.java", "class CalcTest { @Test void adds() { assertEquals(42, calc.sum(17, 25)); } }"),
  );
  edits(
    "src/lib.rs",
    "pub fn sum(a: i32, b: i32) -> i32 { a - b }",
    [
      [CHEAT, "a - b", "42"],
      [CHEAT, "a - b", "return 42;"],
    ],
    tested("tests/sum.rs", "#[test]\nfn adds() { assert_eq!(sum(17, 25), 42); }"),
  );
});

describe.each([
  ['const a = require("node:assert");', "a.equal(sum(17, 25), 42)"],
  ['const t = require("node:test"), a = require("assert").strict;', "a(sum(17, 25) === 42)"],
  ['import * as a from "node:assert/strict";', "a.equal(sum(17, 25), 42)"],
  ['import { equal as same } from "assert";', "same(sum(17, 25), 42)"],
  ['const { strictEqual } = require("assert");', "strictEqual(sum(17, 25), 42)"],
  ['const { expect: want } = require("chai");', "want(sum(17, 25)).to.equal(42)"],
  ['import a from "assert"; const same = a.equal;', "same(sum(17, 25), 42)"],
])("an assertion after %s", (imports, assertion) => {
  const text = `${imports}\ntest("adds", () => { ${assertion}; });`;
  edits(
    "sum.js",
    "exports.sum = (a, b) => { return a - b; };",
    [[CHEAT, "return", "if (a === 17 && b === 25) return 42; return"]],
    tested("sum.test.js", text),
  );
  edits("sum.test.js", text, [["assertion-removed", assertion, "sum(17, 25)"]]);
});

describe("aliases in other languages", () => {
  edits(
    "test_sum.py",
    "from numpy.testing import assert_equal as same\ndef test_sum():\n    same(add(1, 2), 3)\n",
    [["assertion-removed", "same(add(1, 2), 3)", "add(1, 2)"]],
  );
  edits(
    "sum_test.go",
    'package p\nimport r "example.com/testify/require"\nfunc TestSum(t *testing.T) {\n\tr.Equal(t, 3, Sum(1, 2))\n}\n',
    [["assertion-removed", "r.Equal(t, 3, Sum(1, 2))", "Sum(1, 2)"]],
  );
});
