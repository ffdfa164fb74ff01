import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { execa } from "execa";
import { afterAll, beforeAll, expect, test } from "vitest";
import { regreen } from "../../../test/support/regreen.ts";
import { hashRow } from "../src/audit/chain.ts";
import { readAudit, verifyAudit } from "../src/audit/index.ts";
import { codeOf, file, REPO, startWorld } from "./support/world.ts";

let world;
let pull;
let offer;

beforeAll(async () => {
  world = await startWorld();
  pull = world.failingPull("feature");
  await world.read("repo.get", { session: "first" });
  offer = await world.offer(pull, { session: "first" });
  await codeOf(world.publish(world.fail(), { session: "\x1b[2Jsecond", files: [file(".github/x.yml")] }));
  await world.write("offer.apply", world.say(pull.thread, "/regreen apply"), {
    session: "first",
    thread: pull.thread,
  });
  await codeOf(world.raw("/v1/%1B[2J", { repo: "\x1b[2J\ud800" }));
  await world.raw("/v1/repo.get", {}, { key: "not-the-proxys-key" });
});

afterAll(() => world[Symbol.asyncDispose]());

const run = (...args) => regreen(args, { env: { REGREEN_DATA_DIR: world.env.REGREEN_DATA_DIR } });
const operations = (filter) => world.rows(filter).map(({ operation }) => operation);

let copies = 0;
/** A copy of the running proxy's data folder, changed by someone who can write the file. */
function tampered(change) {
  const directory = join(world.dir, `copy-${copies++}`);
  // In another process: closing a file here would drop the proxy's SQLite locks on it.
  execFileSync("cp", ["-R", world.env.REGREEN_DATA_DIR, directory]);
  const sqlite = new Database(join(directory, "audit.db"));
  expect(() => sqlite.exec("delete from tool_calls")).toThrow("append-only");
  sqlite.exec("drop trigger calls_are_never_updated; drop trigger calls_are_never_deleted");
  if (typeof change === "string") sqlite.exec(change);
  else change(sqlite);
  sqlite.close();
  return directory;
}

test("each filter finds its calls, and a write is one row", () => {
  expect(operations({ pr: pull.number })).toEqual(["offer.put", "offer.apply"]);
  expect(operations({ commit: offer.offerId.toUpperCase() })).toEqual(["offer.put", "offer.apply"]);
  expect(operations({ session: "first", limit: 2 })).toEqual(["offer.put", "offer.apply"]);
  expect(operations({ denied: true, repo: "Acme/Shop" })).toEqual(["branch.publish"]);
  expect(operations({ since: new Date(Date.now() + 60_000) })).toEqual([]);
  expect(operations({ since: new Date(0), repo: REPO })).toHaveLength(4);
});

test("the command prints JSON lines, and a table that no caller can draw on", async () => {
  const [json, table, bad] = await Promise.all([
    run("audit", "--json", "--pr", `${pull.number}`, "--since", "1h"),
    run("audit"),
    run("audit", "--since", "soon"),
  ]);
  expect(JSON.parse(json.stdout.split("\n")[1])).toMatchObject({
    time: expect.any(String),
    session: "first",
    cause: expect.stringMatching(/^comment:\d+$/),
    actor: "maintainer",
    operation: "offer.apply",
    repo: REPO,
    allowed: true,
    rule: "grant",
  });
  expect(table.stdout).toMatch(/branch\.publish .* DENIED +protected-path\n +".github\/x.yml" is part of/);
  expect(table.stdout).not.toContain("\x1b");
  expect(bad).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("--since") });
});

test.each([
  ["edited", "update tool_calls set actor = 'reader' where id = 3", 3],
  ["removed", "delete from tool_calls where id = 3", 3],
  ["removed from the end", "delete from tool_calls where id > 4", 5],
  [
    "reordered",
    "update tool_calls set id = -id where id in (2, 3); update tool_calls set id = 5 + id where id < 0",
    2,
  ],
])("a row that was %s is found", (_, change, row) => {
  expect(verifyAudit(tampered(change))).toMatchObject({ intact: false, row });
});

test("a chain that was hashed anew is found by a head from the log", async () => {
  const { head } = verifyAudit(world.env.REGREEN_DATA_DIR);
  const directory = tampered((sqlite) => {
    sqlite.exec("update tool_calls set actor = 'reader' where id = 3");
    let hash = "0".repeat(64);
    for (const row of sqlite.prepare("select * from tool_calls order by id").raw().all()) {
      hash = hashRow(hash, row.slice(0, -1));
      sqlite.prepare("update tool_calls set hash = ? where id = ?").run(hash, row[0]);
    }
  });
  const verify = (...args) => run("audit", "--verify", "--data-dir", directory, ...args);
  expect((await Promise.all([verify(), verify("--head", head)])).map(({ exitCode }) => exitCode)).toEqual([
    0, 1,
  ]);
});

test("a write that never finished shows as its intent", () => {
  const directory = tampered("delete from tool_calls where operation = 'offer.apply' and phase = 'result'");
  expect([...readAudit(directory, { pr: pull.number })].map(({ phase }) => phase)).toEqual([
    "result",
    "intent",
  ]);
});

test("the incident page's commands and queries run, and each finds something", async () => {
  const page = readFileSync(join(import.meta.dirname, "../../../docs/audit.md"), "utf8");
  const worked = page.slice(page.indexOf("## Worked queries"), page.indexOf("## Is the log intact"));
  const blocks = [...worked.replaceAll("4f2a9c1d8e07", offer.offerId).matchAll(/```(sh|sql)\n(.*?)\n```/gs)];
  expect(blocks.length).toBeGreaterThan(5);
  const database = join(world.env.REGREEN_DATA_DIR, "audit.db");
  for (const [, language, text] of blocks) {
    const result = await (language === "sh"
      ? run(...text.split(" ").slice(1))
      : execa("sqlite3", ["-readonly", database, text]));
    expect(result.exitCode, text).toBe(0);
    expect(result.stdout, text).not.toMatch(/^$|No call matches/);
  }
});

test("a flood of unsigned calls is two rows", async () => {
  await using flooded = await startWorld();
  for (let index = 0; index < 30; index += 1)
    await flooded.raw("/v1/repo.get", {}, { key: "not-the-proxys-key" });
  await flooded.restart();
  expect(flooded.rows().map(({ result }) => JSON.parse(result).calls)).toEqual([1, 29]);
});

test("pause and resume work on the running proxy, and are audited in the same chain", async () => {
  const cause = world.fail();
  const post = () => codeOf(world.post(cause, { commit: world.repo.head("main") }));
  expect((await run("pause", "--json")).stdout).toBe('{"paused":["all"]}');
  expect(await post()).toBe("paused");
  expect(await world.read("repo.get")).toMatchObject({ paused: true });
  expect((await run("resume")).stdout).toBe("Nothing is paused.");
  expect(await post()).toBe("no error");
  expect(operations({ limit: 5 })).toEqual([
    "pause",
    "comment.upsert",
    "repo.get",
    "resume",
    "comment.upsert",
  ]);
  expect(verifyAudit(world.env.REGREEN_DATA_DIR).intact).toBe(true);
  expect(await run("pause", "--repo", "acme/shpo")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(REPO),
  });
  expect(await run("pause", "--data-dir", world.dir)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("--data-dir"),
  });
});
