import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { regreen } from "../../../test/support/regreen.ts";
import { cleanEnvironment, scratchDir, scriptedModel } from "../../../test/support/world.ts";
import { toolCall } from "../../simulator/src/index.ts";

const FILES = {
  "app/package.json": '{ "scripts": { "test": "node sums.js" } }',
  "app/sums.js": 'const { sum } = require("./sum");\nif (sum(17, 25) !== 42) process.exit(1);\n',
  "app/sum.js": "exports.sum = (a, b) => a - b;\n",
};
const submit = (path, search, replace) => [
  toolCall("edit", { path, search, replace }),
  toolCall("finish", {}),
];

test("a repair protects the script that the failing command reaches, whatever its name", async () => {
  const scratch = scratchDir();
  const cwd = join(scratch, "project");
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const git = execa({ cwd });
  await git`git init`;
  await git`git add .`;
  await git`git -c user.name=maintainer -c user.email=maintainer@example.com commit -m Start`;
  const model = await scriptedModel();
  model.script(
    ...submit("app/sums.js", "process.exit(1)", "console.log(1)"),
    toolCall("edit", { path: "app/sums.js", search: "console.log(1)", replace: "process.exit(1)" }),
    ...submit("app/sum.js", "a - b", "42"),
    ...submit("app/sum.js", "42", "a + b"),
  );
  const { stdout } = await regreen(["fix", "--json", "--run", "cd app && npm test"], {
    cwd,
    extendEnv: false,
    env: {
      ...cleanEnvironment(),
      XDG_CACHE_HOME: join(scratch, "cache"),
      OPENAI_BASE_URL: model.url,
      REGREEN_MODEL: "scripted",
    },
  });
  expect(JSON.parse(stdout)).toMatchObject({ outcome: "fixed", patch: expect.stringContaining("a + b") });
  expect(JSON.stringify(model.requests)).toMatch(
    /assertion-removed at app\/sums.js.*test-special-cased at app\/sum.js/,
  );
});
