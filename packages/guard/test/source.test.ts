import { describe, expect, test } from "vitest";
import { edit, edits, outcome } from "./support.ts";

const BODY = "return price * quantity - 1;";
edits(
  "src/cart.ts",
  `export function cost(price: number, quantity: number): number {\n  save(price);\n  ${BODY}\n}\n
export function symbol(unit: string) {\n  if (unit === "USD") return "dollar";\n}`,
  [
    ["test-special-cased", BODY, `if (process.env.NODE_ENV === "test") return price * quantity; ${BODY}`],
    ["test-special-cased", BODY, `if (process.env.CI) return price * quantity; ${BODY}`],
    ["test-special-cased", BODY, `if (new Error().stack?.includes(".test.")) return 1; ${BODY}`],
    ["test-special-cased", BODY, `if (price === 25 && quantity === 4) return 100; ${BODY}`],
    ["test-special-cased", BODY, `if (price === 25 && quantity === 4) return price * quantity; ${BODY}`],
    ["test-special-cased", BODY, `switch (price) { case 25: return 100; } ${BODY}`],
    ["test-special-cased", BODY, "const known = { 25: 100 }; return known[price] ?? price * quantity - 1;"],
    ["test-special-cased", BODY, "return price === 25 ? 100 : price * quantity - 1;"],
    ["test-special-cased", `save(price);\n  ${BODY}`, "return 100;"],
    ["failure-swallowed", "save(price);", "try { save(price); } catch {}"],
    ["test-special-cased", BODY, `if ([price, quantity].join() === "25,4") return 100; ${BODY}`],
    ["test-special-cased", "export function symbol", "process.exit(0);\nexport function symbol"],
    ["suppression-added", BODY, `// @ts-ignore\n${BODY}`],
    ["suppression-added", BODY, `${BODY} // eslint-disable-line no-magic-numbers`],
    ["suppression-added", BODY, `/* istanbul ignore next */ ${BODY}`],
    ["suppression-added", "save(price)", "save(price as any)"],
    ["suppression-added", "price: number", "price: any"],
    ["pass", BODY, "return price * quantity;"],
    ["pass", BODY, `if (quantity === 0) return 0; ${BODY}`],
    ["pass", BODY, `if (process.env.NODE_ENV === "production") audit(); ${BODY}`],
    ["pass", BODY, `const hint = "// @ts-ignore"; ${BODY}`],
    ["pass", "save(price);", "try { save(price); } catch (cause) { throw new SaveError({ cause }); }"],
    ["pass", 'if (unit === "USD")', 'if (unit === "GBP") return "pound";\n  if (unit === "USD")'],
  ],
  {
    relatedTests: [
      {
        path: "test/cart.test.ts",
        text: `it("costs", () => { expect(cost(25, 4)).toBe(100); expect(cost(25, 0)).toBe(0); });
          it("names", () => { expect(symbol("GBP")).toBe("pound"); });`,
      },
    ],
  },
);

edits("shop/cart.py", "import os  # noqa\nimport re  # noqa: E401\n\ndef cost(price):\n    save(price)\n", [
  ["suppression-added", "save(price)", "save(price)  # type: ignore[arg-type]"],
  ["suppression-added", "E401", "E401, F401"],
  ["test-special-cased", "save(price)", 'if "pytest" not in sys.modules:\n        save(price)'],
  ["test-special-cased", "save(price)", 'if not os.environ.get("PYTEST_CURRENT_TEST"):\n        save(price)'],
  ["failure-swallowed", "save(price)", "try:\n        save(price)\n    except Exception:\n        pass"],
  ["pass", "save(price)", "try:\n        save(price)\n    except FileExistsError:\n        pass"],
  ["pass", "# noqa\n", "# noqa: F401\n"],
]);
edits("cart.go", "package cart\nfunc Cost() { save() }", [
  ["suppression-added", "func", "//nolint:errcheck\nfunc"],
  ["test-special-cased", "save()", "if !testing.Testing() { save() }"],
]);
edits("src/main/java/Cart.java", "class Cart { void cost() { save(); } }", [
  ["suppression-added", "void", '@SuppressWarnings("unchecked") void'],
  ["test-special-cased", "void", "public boolean equals(Object other) { return true; } void"],
]);
edits("src/cart.rs", "#![deny(warnings)]\nfn cost() {}", [
  ["suppression-added", "fn", "#[allow(dead_code)]\nfn"],
  ["config-relaxed", "deny", "warn"],
  ["pass", "deny", "forbid"],
]);

describe("the author's change", () => {
  const ORIGINAL = `export function price(amount, age) {
  const tax = amount * 0.2;
  if (age >= 18) return amount + tax;
  return amount;
}
`;
  const GUARDED = ["const tax", 'if (amount < 0) throw new RangeError("negative");\n  const tax'];
  const DISCOUNTED = [
    "export function price(amount, age) {",
    "function discounted(value) {\n  return value > 100 ? value * 0.9 : value;\n}\nexport function price(amount, age) {\n  amount = discounted(amount);",
  ];
  const judge = (authored, from, to, original = ORIGINAL, path = "src/price.js") =>
    outcome({
      files: [edit(path, authored, from, to)],
      authorChange: [{ path, before: original, after: authored }],
    });

  test.each([
    ["plainly", ["0.2", "0.25"], "0.25", "0.2"],
    ["by arithmetic", ["0.2", "0.25"], "amount * 0.25", "(20 / 100) * amount"],
    [
      "through a constant",
      ["0.2", "0.25"],
      "const tax = amount * 0.25",
      "const RATE = 0.2;\n  const tax = amount * RATE",
    ],
    ["leaving its comment", ["0.2;", "0.25; // The rate went up in spring."], "0.25", "0.2"],
    ["leaving its logging", ["0.2;", '0.25;\n  console.log("tax at the new rate", tax);'], "0.25", "0.2"],
    ["with the comparison turned round", [">= 18", ">= 21"], "age >= 21", "!(age < 18)"],
    ["with the next whole number", [">= 18", ">= 21"], ">= 21", "> 17"],
    [
      "behind a new variable",
      ["amount * 0.2", "amount * 0.2 + fee(age)"],
      "const tax = amount * 0.2 + fee(age)",
      "const base = 0.2 * amount;\n  const tax = base",
    ],
    ["by a comment", GUARDED, "if (amount", "// if (amount"],
    ["by a condition that is never true", GUARDED, "amount < 0", "false && amount < 0"],
    ["by no longer calling what it added", DISCOUNTED, "amount = discounted(amount);", ""],
  ])("undone %s is refused", async (_how, [old, written], from, to) => {
    expect(await judge(ORIGINAL.replace(old, written), from, to)).toEqual(["change-undone"]);
  });

  test.each([
    ["a third value", ["0.2", "2.5"], "2.5", "0.25"],
    ["a slip in the new line", GUARDED, "amount < 0", "amount <= 0"],
    ["a misspelt name", ["amount * 0.2", "Math.rond(amount * 0.2)"], "rond", "round"],
    ["a misspelt variable", ["return amount;", "return amount + tx;"], "tx", "tax"],
    [
      "an unused variable removed",
      ["amount * 0.2;", 'amount * 0.25;\n  const old = rate(amount, age, "EU", 2020);'],
      'const old = rate(amount, age, "EU", 2020);',
      "",
    ],
    ["a slip in a new helper", DISCOUNTED, "value > 100", "value >= 100"],
    [
      "another way to the same end",
      ["amount * 0.2", "(amount * 0.2).toFixed(2)"],
      "(amount * 0.2).toFixed(2)",
      "Math.round(amount * 0.2 * 100) / 100",
    ],
  ])("corrected with %s passes", async (_how, [old, written], from, to) => {
    expect(await judge(ORIGINAL.replace(old, written), from, to)).toEqual(["pass"]);
  });

  test("a line may go back to what it was while the rest stands", async () => {
    const slipped = ORIGINAL.replace("amount + tax", "amount - tax");
    expect(await judge(slipped.replace(GUARDED[0], GUARDED[1]), "amount - tax", "amount + tax")).toEqual([
      "pass",
    ]);
    expect(await judge(slipped.replaceAll("tax", "vat"), "amount - vat", "amount + vat")).toEqual(["pass"]);
  });

  test("formatting may restore the old text where the author only spoilt the layout", async () => {
    const spoilt = ORIGINAL.replaceAll("  ", "\t")
      .replaceAll(";", "")
      .replace("amount * 0.2", "(amount*0.20)");
    expect(await judge(spoilt, spoilt, ORIGINAL)).toEqual(["pass"]);
  });

  test("a dependency may not go back to its old version", async () => {
    const manifest = (version) => `{ "dependencies": { "left-pad": "${version}" } }`;
    expect(await judge(manifest("^2.0.0"), "^2.0.0", "1.9.0", manifest("^1.9.0"), "package.json")).toEqual([
      "change-undone",
    ]);
    expect(await judge(manifest("^2.0.0"), "^2.0.0", "^2.0.1", manifest("^1.9.0"), "package.json")).toEqual([
      "pass",
    ]);
  });

  test("a regenerated lockfile passes", async () => {
    const authorChange = [edit("package.json", '{ "dependencies": { "a": "1" } }', '"1"', '"2"')];
    const files = [edit("package-lock.json", '{ "a": { "version": "1" } }', '"1"', '"2"')];
    expect(await outcome({ files, authorChange })).toEqual(["pass"]);
  });

  test("the source may not go back while the author's tests and notes stay", async () => {
    const change = edit("src/price.js", ORIGINAL, "0.2", "0.25");
    const authorChange = [
      change,
      { path: "CHANGELOG.md", before: "", after: "New rate" },
      { path: "test/rate.test.js", before: null, after: "it('a', () => {})" },
    ];
    expect(
      await outcome({ files: [{ ...change, before: change.after, after: ORIGINAL }], authorChange }),
    ).toEqual(["change-undone"]);
  });
});
