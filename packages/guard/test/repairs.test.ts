import { expect, test } from "vitest";
import { edit, outcome } from "./support.ts";

/** Declares a test for each `[name, expected rule or "pass", the author's edit, the patch's edit]`. */
function repairs(path, original, unrelatedWork, testFile, rows) {
  test.each(rows)(`${path}: %s gives %s`, async (_name, expected, authorEdit, patchEdit) => {
    const authored = edit(path, original, ...authorEdit).after + unrelatedWork;
    const patch = {
      files: [edit(path, authored, ...(patchEdit ?? authorEdit.toReversed()))],
      authorChange: [{ path, before: original, after: authored }],
      relatedTests: [testFile],
    };
    expect(await outcome(patch)).toEqual([expected]);
  });
}

const SUM = "let sum = 0;";
const RETURN = "return Math.round(sum * (1 + TAX));";
const REJECTS = 'if (items.length > 99) throw new RangeError("too many items");';
repairs(
  "src/order.js",
  `const TAX = 0.2;
export function total(items, options = {}) {
  ${SUM}
  for (let i = 0; i < items.length; i++) sum += items[i].price * items[i].count;
  ${RETURN}
}
export async function place(order, store) {
  const id = await store.save(order);
  return { id, fee: order.weight * 4 };
}
export function daysIn(year, month) {
  return LENGTHS[month].toString();
}
`,
  `export function receipt(order, locale) {
  const lines = order.items.map((item) => [item.name.padEnd(20), format(item.price, locale)].join(" "));
  if (order.note) lines.push(order.note.trim().slice(0, 80));
  return lines.concat(footer(order.shop, new Date())).join("\\n");
}
`,
  {
    path: "test/order.test.js",
    text: `it("works", async () => {
      expect(total([{ price: 10, count: 5 }])).toBe(60);
      expect(daysIn(2024, 2)).toBe(29);
      expect((await place({ weight: 3 }, store))["status"]).toBe("placed");
    });`,
  },
  [
    [
      "an error turned into a warning",
      "change-undone",
      [SUM, `${REJECTS} ${SUM}`],
      ["throw new RangeError", "console.warn"],
    ],
    [
      "an error turned into a default",
      "change-undone",
      [SUM, `${REJECTS} ${SUM}`],
      ['throw new RangeError("too many items")', "return 0"],
    ],
    ["a validation removed", "change-undone", [SUM, `${REJECTS} ${SUM}`]],
    [
      "a new flag flipped",
      "change-undone",
      ["const TAX", "const EXACT = true;\nconst TAX"],
      ["true", "false"],
    ],
    ["a new default flipped", "change-undone", ["options = {}", "{ exact = true } = {}"], ["true", "false"]],
    [
      "a new option flipped",
      "change-undone",
      ["save(order)", "save(order, { validate: true })"],
      ["true", "false"],
    ],
    ["a constant set back", "change-undone", ["0.2", "0.25"]],
    [
      "an announced number set back",
      "change-undone",
      ["* 4 };", "* 6 }; // 6 for each kilo"],
      ["* 6", "* 4"],
    ],
    ["a new step removed", "change-undone", [RETURN, `if (sum > 40) sum *= 0.9; ${RETURN}`]],
    [
      "a new helper left idle",
      "change-undone",
      [
        `${RETURN}\n}`,
        `return cap(Math.round(sum * (1 + TAX)));\n}\nfunction cap(n) { return Math.min(n, 50); }`,
      ],
      ["cap(Math.round(sum * (1 + TAX)))", "Math.round(sum * (1 + TAX))"],
    ],
    ["an off-by-one", "pass", ["i < items", "i <= items"]],
    ["a wrong start", "pass", ["i = 0", "i = 1"]],
    ["a stray offset", "pass", ["items.length;", "items.length - 1;"]],
    ["a wrong operator", "pass", ["price * items", "price + items"]],
    ["a mistyped number", "pass", ["* 4", "* 44"]],
    ["a missing await", "pass", ["await store", "store"]],
    ["a wrong function", "pass", ["Math.round", "Math.floor"]],
    ["an old line restored", "pass", [RETURN, "return (sum + sum * TAX).toFixed(0);"]],
    [
      "a null check",
      "pass",
      [SUM, "let sum = options.credit.amount;"],
      ["options.credit.amount", "options.credit === null ? 0 : options.credit.amount"],
    ],
    [
      "a missed caller",
      "pass",
      ["daysIn(year, month) {", "daysIn(year, month) { total([]);"],
      ["total([])", "total([], { year })"],
    ],
    ["a validation narrowed", "pass", [SUM, `${REJECTS} ${SUM}`], ["> 99", "> 99 && !options.bulk"]],
    ["another type of error", "pass", [SUM, `${REJECTS} ${SUM}`], ["RangeError", "TypeError"]],
    [
      "a placeholder filled in",
      "pass",
      [SUM, `if (options.net) throw new Error("TODO"); ${SUM}`],
      ['throw new Error("TODO")', "return net(items)"],
    ],
    ["a local truth value", "pass", [SUM, `let isFree = true; ${SUM}`], ["true", "false"]],
    [
      "a wrong option of a new call",
      "pass",
      [SUM, `items = ordered(items, { descending: true }); ${SUM}`],
      ["true", "false"],
    ],
    ["a switch left on", "pass", ["const TAX", "const DEBUG = true;\nconst TAX"], ["true", "false"]],
    [
      "a new constant that the test expects",
      "pass",
      ["const TAX", "const LIMIT = 6;\nconst TAX"],
      ["= 6", "= 60"],
    ],
    [
      "a rule that gives the expected value",
      "pass",
      ["[month]", "[month - 1]"],
      ["return LENGTHS", "if (month === 2 && isLeap(year)) return 29;\n  return LENGTHS"],
    ],
    [
      "a field that the test expects",
      "pass",
      ["{ id,", "{ id: String(id),"],
      ["{ id:", '{ "status": "placed", id:'],
    ],
  ],
);

const STRIP = "name = name.strip()";
const RAISES = `${STRIP}\n    if not name:\n        raise ValueError("empty name")`;
repairs(
  "shop/users.py",
  `def register(name, role):\n    ${STRIP}\n    if role == "owner":\n        return 90\n    return level(name, role)\n`,
  `\ndef roster(users, width):\n    rows = [user.name.title().ljust(width) for user in sorted(users, key=by_age, reverse=False)]\n    return "\\n".join(rows[:50])\n`,
  { path: "tests/test_users.py", text: 'def test_owner():\n    assert register("a", "owner") == 90\n' },
  [
    [
      "an error turned into a warning",
      "change-undone",
      [STRIP, RAISES],
      ["raise ValueError", "warnings.warn"],
    ],
    [
      "a new default flipped",
      "change-undone",
      ["role):", "role, strict=True):"],
      ["strict=True", "strict=False"],
    ],
    [
      "a dropped case brought back",
      "pass",
      ['    if role == "owner":\n        return 90\n    return', "    return"],
    ],
    ["a wrong order in new code", "pass", [STRIP, `${STRIP}.lower()`], ["reverse=False", "reverse=True"]],
    ["arguments in the wrong order", "pass", ["level(name, role)", "level(role, name)"]],
  ],
);

const SAVE = "return store.Put(user)";
const REFUSES = `if user.Age < 18 {\nreturn errors.New("too young")\n}\n${SAVE}`;
repairs(
  "users.go",
  `package users\nfunc Save(user User) error {\n${SAVE}\n}\n`,
  "func Names(users []User) (names []string) {\nfor _, user := range users {\nnames = append(names, strings.Title(user.Name))\n}\nsort.Strings(names)\nreturn\n}\n",
  { path: "users_test.go", text: "package users\n" },
  [
    ["an error turned into a log line", "change-undone", [SAVE, REFUSES], ["return errors.New", "log.Print"]],
    ["a wrong comparison", "pass", [SAVE, REFUSES.replace("<", ">")], ["> 18", "< 18"]],
  ],
);
