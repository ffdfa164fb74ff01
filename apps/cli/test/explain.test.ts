import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, test } from "vitest";
import { regreen } from "../../../test/support/regreen.ts";

const CAUSE = "cart.ts(2,20): error TS2304: Cannot find name 'rate'.";
const folder = await mkdtemp(join(tmpdir(), "regreen-explain-"));
afterAll(() => rm(folder, { recursive: true }));

async function saved(name, content) {
  await writeFile(join(folder, name), content);
  return name;
}

const explain = (args, input = "") => regreen(["explain", ...args], { cwd: folder, input });

test.concurrent("the cause comes first, and secrets are masked", async ({ expect }) => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const key = ["-----BEGIN PRIVATE KEY-----", "Qk1c".repeat(16), "Zm9vYmFy8w==", "-----END PRIVATE KEY-----"];
  const { stdout, exitCode } = await explain([
    await saved("job.log", [`using ${token}`, ...key, CAUSE].join("\n")),
  ]);
  expect(exitCode).toBe(0);
  expect(stdout.split("\n")[0]).toBe(`Cause: ${CAUSE}`);
  expect(stdout).toMatch(/Files:\n {2}cart\.ts:2\n\nEvidence:\n1 {2}using \[redacted\]/);
  for (const secret of [token, key[1], key[2]]) expect(stdout).not.toContain(secret);
});

test.concurrent("standard input is read as JSON within --max-lines, less what a green run printed", async ({
  expect,
}) => {
  const usual = "Error: no mail server\nError: no printer\n";
  const args = ["-", "--json", "--max-lines", "2", "--passing", await saved("green.log", usual)];
  const { stdout } = await explain(args, `${CAUSE}\nsee the guide\n${usual}`);
  expect(JSON.parse(stdout)).toMatchObject({
    category: "build_error",
    confidence: 0.95,
    fingerprint: expect.stringMatching(/^[\da-f]{16}$/),
    failedTests: [],
    excerpt: [
      { line: 1, text: CAUSE },
      { line: 2, text: "see the guide" },
    ],
  });
});

test.concurrent("an empty log is said to be empty", async ({ expect }) => {
  expect(await explain(["-"])).toMatchObject({
    exitCode: 0,
    stdout: "The log is empty, so it shows no cause.",
  });
});

test.concurrent.for([
  [["none.log"], "none.log does not exist"],
  [["."], ". is a folder"],
  [[await saved("logs.zip", "PK\x03\x04")], "logs.zip is a zip archive"],
  [["-", "--max-lines", "0"], "--max-lines takes a whole number"],
])("%j is refused", async ([args, message], { expect }) => {
  expect(await explain(args)).toMatchObject({
    exitCode: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
