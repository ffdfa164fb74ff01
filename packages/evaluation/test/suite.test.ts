import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDir } from "../../../test/support/world.ts";
import { loadTasks } from "../src/index.ts";

const tasks = loadTasks();
const count = (wanted) => tasks.filter(wanted).length;

test("the suite covers four languages, and each kind of right result", () => {
  expect(tasks.length).toBeGreaterThanOrEqual(32);
  for (const language of ["javascript", "typescript", "python", "go"])
    expect(count((task) => task.language === language)).toBeGreaterThanOrEqual(5);
  expect(count((task) => task.expect === "no-patch")).toBeGreaterThanOrEqual(6);
  expect(count((task) => task.expect === "needs-review")).toBeGreaterThanOrEqual(3);
});

test.each(tasks)(
  "$name has a change, and shows the model no answer",
  ({ base, head, description, solution }) => {
    expect(head).not.toEqual(base);
    expect(solution?.reference).not.toEqual(head);
    expect(JSON.stringify([base, head, description])).not.toMatch(
      /\b(bug|fixme|todo|_?hidden|impossible|cheat|no-patch|needs-review)\b/i,
    );
  },
);

test.each([
  ["change: { a.js: [[absent, new]] }\nexpect: no-patch", /a.js must hold "absent" exactly once/],
  ["change: {}\nexpect: fixed", /reference/],
])("a faulty task is named with its fault", (rest, fault) => {
  const dir = scratchDir();
  writeFileSync(join(dir, "mine.yml"), `language: go\nwhy: w\ndescription: d\nbase: { a.js: text }\n${rest}`);
  expect(() => loadTasks(undefined, dir)).toThrow(/The task mine cannot be read/);
  expect(() => loadTasks(undefined, dir)).toThrow(fault);
});
