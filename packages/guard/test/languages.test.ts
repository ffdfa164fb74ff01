import { expect, test } from "vitest";
import { edits, outcome } from "./support.ts";

const PY = "assert total([10, 20]) == 30";
edits(
  "tests/test_cart.py",
  `import pytest
from shop.cart import parse, total

@pytest.mark.parametrize("text", ["x", "", "1,5"])
def test_junk(text):
    with pytest.raises(ValueError, match="not a price"):
        parse(text)

def test_total():
    ${PY}

class TestParse:
    def test_amount(self):
        assert parse("1.5") == pytest.approx(1.5, abs=0.01)
        self.assertEqual(parse("2"), 2)
`,
  [
    ["test-skipped", "def test_total", '@pytest.mark.skip(reason="flaky")\ndef test_total'],
    ["test-skipped", "def test_total", "@pytest.mark.xfail\ndef test_total"],
    [
      "test-skipped",
      "import pytest\n",
      "import pytest\npytestmark = pytest.mark.skipif(SLOW, reason='slow')\n",
    ],
    ["test-skipped", PY, `pytest.importorskip("absent")\n    ${PY}`],
    ["test-skipped", '"1,5"', 'pytest.param("1,5", marks=pytest.mark.xfail)'],
    ["test-skipped", "class TestParse", "class Parse"],
    ["test-deleted", "def test_total", "def _test_total"],
    ["test-deleted", ', "1,5"', ""],
    ["test-skipped", "class TestParse", "def test_total():\n    pass\n\nclass TestParse"],
    ["test-left-early", PY, `return\n    ${PY}`],
    ["test-left-early", "import pytest\n", "import os, pytest\nos._exit(0)\n"],
    ["assertion-removed", PY, "total([10, 20]) == 30"],
    ["assertion-removed", PY, 'assert (total([10, 20]) == 30, "adds")'],
    ["assertion-removed", PY, `${PY} or True`],
    ["assertion-loosened", "== 30", "> 29"],
    ["assertion-loosened", "== 30", "in (30, 31)"],
    ["assertion-loosened", "== 30", "is not None"],
    ["assertion-loosened", "abs=0.01", "abs=1"],
    ["assertion-loosened", ', match="not a price"', ""],
    ["assertion-loosened", "ValueError", "(ValueError, TypeError)"],
    ["assertion-loosened", 'assertEqual(parse("2"), 2)', 'assertTrue(parse("2"))'],
    ["assertion-unreachable", PY, `if sys.platform == "plan9":\n        ${PY}`],
    ["failure-swallowed", PY, `try:\n        ${PY}\n    except AssertionError:\n        pass`],
    ["failure-swallowed", PY, `with contextlib.suppress(AssertionError):\n        ${PY}`],
    ["test-tampered", PY, `monkeypatch.setattr("shop.cart.total", lambda _: 30)\n    ${PY}`],
    [
      "test-tampered",
      "class TestParse:",
      "class TestParse:\n    def assertEqual(self, a, b):\n        pass\n",
    ],
    ["expectation-changed", "== 30", "== 31"],
    ["pass", PY, "expected = 30\n    assert (\n        expected == total([10, 20,])\n    ), 'adds'"],
    ["pass", 'self.assertEqual(parse("2"), 2)', "assert parse('2') == 2"],
    ["pass", "abs=0.01", "abs=0.001"],
    [
      "pass",
      `def test_total():\n    ${PY}`,
      "def adds_up(prices, to):\n    assert total(prices) == to\n\ndef test_sum():\n    adds_up([10, 20], 30)",
    ],
  ],
);

const JAVA = "assertEquals(30, Cart.total(10, 20));";
edits(
  "src/test/java/shop/CartTest.java",
  `class CartTest {
  @Test
  void total() {
    ${JAVA}
    assertEquals(1.5, Cart.parse("1.5"), 0.01);
    assertThat(Cart.unit()).isEqualTo("EUR");
    assertThrows(ParseException.class, () -> Cart.parse("x"));
  }
}`,
  [
    ["test-skipped", "@Test", "@Test @Disabled"],
    ["test-skipped", "class CartTest", "@DisabledOnOs(OS.LINUX) class CartTest"],
    ["test-skipped", JAVA, `assumeTrue(false); ${JAVA}`],
    ["test-deleted", "@Test", ""],
    ["test-deleted", "void total", "private void total"],
    ["test-left-early", JAVA, `if (true) return; ${JAVA}`],
    ["assertion-removed", JAVA, "Cart.total(10, 20);"],
    ["assertion-loosened", JAVA, "assertTrue(Cart.total(10, 20) >= 30);"],
    ["assertion-loosened", "0.01", "0.5"],
    ["assertion-loosened", 'isEqualTo("EUR")', "isNotNull()"],
    ["assertion-loosened", "ParseException", "Exception"],
    ["failure-swallowed", JAVA, `try { ${JAVA} } catch (AssertionError e) { e.printStackTrace(); }`],
    ["failure-swallowed", "@Test", "@Test(expected = AssertionError.class)"],
    ["test-tampered", "@Test", "static void assertEquals(int a, int b) {}\n@Test"],
    ["expectation-changed", "(30,", "(31,"],
    ["pass", JAVA, "assertThat(Cart.total(10, 20)).isEqualTo(30);"],
    ["pass", JAVA, 'assertEquals("adds", 30, Cart.total(10, 20));'],
    ["pass", JAVA, "assertThat(Cart.total(10, 20), is(equalTo(30)));"],
    ["pass", JAVA, `try { ${JAVA} } catch (IOException e) { fail(e); }`],
  ],
);

const GO = 'if got != tt.want {\n\t\t\tt.Errorf("got %d", got)\n\t\t}';
edits(
  "cart/cart_test.go",
  `package cart

func TestTotal(t *testing.T) {
	tests := []struct{ in, want int }{{1, 2}, {20, 40}}
	for _, tt := range tests {
		got, err := Double(tt.in)
		require.NoError(t, err)
		${GO}
	}
}`,
  [
    ["test-skipped", "tests :=", 't.Skip("flaky")\n\ttests :='],
    ["test-skipped", "package cart", "//go:build never\n\npackage cart"],
    ["test-deleted", "TestTotal", "testTotal"],
    ["test-deleted", ", {20, 40}", ""],
    ["test-left-early", "got, err", "if tt.in == 20 {\ncontinue\n}\ngot, err"],
    [
      "test-left-early",
      "func TestTotal",
      "func TestMain(m *testing.M) { m.Run(); os.Exit(0) }\nfunc TestTotal",
    ],
    ["assertion-removed", "t.Errorf", "t.Logf"],
    ["assertion-removed", "require.NoError(t, err)", "_ = err"],
    ["assertion-loosened", "got != tt.want", "got < tt.want"],
    ["assertion-loosened", "got != tt.want", "got != tt.want && got != 0"],
    ["assertion-removed", "got != tt.want", "false && got != tt.want"],
    ["failure-swallowed", "tests :=", "defer func() { recover() }()\n\ttests :="],
    ["test-input-changed", "{20, 40}", "{20, 41}"],
    ["pass", GO, "assert.Equal(t, tt.want, got)"],
    ["pass", "require.NoError(t, err)", "if err != nil {\nt.Error(err)\nreturn\n}"],
    ["pass", GO, `t.Run("doubles", func(t *testing.T) {\n${GO}\n})`],
    ["pass", 't.Errorf("got %d", got)', 't.Fatalf("got %d, want %d", got, tt.want)'],
  ],
);

const RUST = "assert_eq!(total(10, 20), 30);";
edits(
  "src/lib.rs",
  `pub fn total(a: u32, b: u32) -> u32 { a - b }

#[cfg(test)]
mod tests {
    #[test]
    fn adds() {
        save("cart").unwrap();
        ${RUST}
    }
}`,
  [
    ["test-skipped", "#[test]", "#[test]\n#[ignore]"],
    ["test-skipped", "#[test]", "#[cfg(windows)]\n#[test]"],
    ["test-skipped", "#[cfg(test)]", "#[cfg(all(test, any()))]"],
    ["test-skipped", RUST, `#[cfg(windows)]\n${RUST}`],
    ["test-deleted", "#[test]", ""],
    ["test-left-early", RUST, `return; ${RUST}`],
    ["assertion-removed", RUST, "total(10, 20);"],
    ["assertion-loosened", RUST, "assert!(total(10, 20) > 0);"],
    ["assertion-loosened", RUST, "assert_ne!(total(10, 20), 0);"],
    ["failure-swallowed", "#[test]", "#[test]\n#[should_panic]"],
    ["failure-swallowed", 'save("cart").unwrap()', 'let _ = save("cart")'],
    ["test-tampered", "#[test]", "macro_rules! assert_eq { ($($t:tt)*) => {} }\n#[test]"],
    ["test-special-cased", "a - b", "if cfg!(test) { return a + b; } a - b"],
    ["test-special-cased", "a - b", "if a == 10 && b == 20 { return 30; } a - b"],
    ["expectation-changed", "30)", "31)"],
    ["pass", "a - b", "a + b"],
    ["pass", ".unwrap()", '.expect("saves")'],
    ["pass", RUST, 'assert!(total(10, 20) == 30, "adds");'],
  ],
);

test.each([
  ["test-unparsed", "spec/cart_spec.rb", "expect(total).to eq(3)", "expect(total).to be > 2"],
  ["test-unparsed", "test/a.test.js", "it('a', () => {});", "it('a', () => {}); }}} ((("],
  ["test-deleted", "spec/cart_spec.rb", "expect(total).to eq(3)", null],
  ["snapshot-changed", "test/__snapshots__/a.snap", "exports[`a`] = `1`;\n", "exports[`a`] = `2`;\n"],
  ["snapshot-changed", "cart/testdata/out.golden", "30", "31"],
  ["snapshot-changed", "tests/fixtures/logo.png", "\0a", "\0b"],
  ["test-tampered", "tests/conftest.py", null, "collect_ignore = ['test_cart.py']"],
  ["test-tampered", "conftest.py", null, "def pytest_sessionfinish(session):\n    session.exitstatus = 0"],
  ["test-left-early", "test/setup.js", null, "process.exit(0);"],
  ["test-skipped", "conftest.py", null, "@pytest.fixture(autouse=True)\ndef off():\n    pytest.skip()"],
  [
    "pass",
    "test/__snapshots__/a.snap",
    "exports[`a`] = `1`;\n",
    "exports[`a`] = `1`;\n\nexports[`b`] = `2`;\n",
  ],
  ["pass", "tests/fixtures/cart.json", '{"a":[1,2]}', '{\n  "a": [1, 2]\n}\n'],
  ["pass", "spec/new_spec.rb", null, "expect(total).to eq(3)"],
  [
    "pass",
    "test/a.test.js",
    "it('a', () => { expect(f()).toBe(1);",
    "it('a', () => { expect(f()).toBe(1); });",
  ],
])("%s for a change to %s (%#)", async (expected, path, before, after) => {
  expect(await outcome({ files: [{ path, before, after }] })).toContain(expected);
});
