import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { regreen } from "../../../test/support/regreen.ts";
import { WORKFLOW, workflowOf, writeFiles } from "./support.ts";

test("doctor names a gap and its setting, and the setting closes it", async () => {
  await using checkout = await mkdtempDisposable(join(tmpdir(), "regreen-doctor-"));
  await writeFiles(checkout.path, {
    [WORKFLOW]: workflowOf([{ uses: "someone/thing@v1" }, { run: "npm test" }]),
  });
  const blocked = await regreen(["doctor", "--checkout", checkout.path]);
  expect(blocked).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/blocked +ci\n.*someone\/thing.*jobs\.ci\.setup/),
  });

  await writeFiles(checkout.path, { ".github/regreen.yml": "jobs:\n  ci: { setup: npm ci }\n" });
  const helped = await regreen(["doctor", "--checkout", checkout.path, "--json"]);
  expect(JSON.parse(String(helped.stdout)).jobs).toMatchObject([{ name: "ci", status: "replayable" }]);
});

test("doctor refuses a folder that does not exist", async () => {
  const result = await regreen(["doctor", "--checkout", join(tmpdir(), "regreen-no-such-folder")]);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("is not a folder") });
});
