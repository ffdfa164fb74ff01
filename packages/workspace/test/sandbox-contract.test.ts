import { createInterface } from "node:readline";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cases } from "./sandbox/contract.ts";
import { LAUNCHER, NEEDS_ROOT, startMachine, WORKSPACE } from "./sandbox/machine.ts";

const SUBJECT = ["node", `${WORKSPACE}/test/sandbox/subject.ts`];
const AS_USER = ["setpriv", "--reuid=regreen", "--regid=regreen", "--clear-groups"];

// The machines work side by side, since each spends much of its time waiting for a limit.
describe.skipIf(NEEDS_ROOT).each([
  ["bubblewrap", "root", []],
  ["bubblewrap", "an ordinary user", AS_USER],
  ["uid", "the launcher's agent", LAUNCHER],
])("%s, as %s", { concurrent: true }, (driver, _who, prefix) => {
  let machine;
  let outcomes;
  beforeAll(() => {
    machine = startMachine([...prefix, ...SUBJECT], { DRIVER: driver, OPENAI_API_KEY: "canary-key" });
    outcomes = createInterface({ input: machine.stdout })[Symbol.asyncIterator]();
  });
  afterAll(async () => {
    machine.stdin.end();
    using _cutOff = setTimeout(() => machine.kill(), 20_000);
    await machine;
  });

  test.each(Object.keys(cases).filter((name) => driver === "uid" || !name.startsWith("uid:")))(
    "%s",
    { concurrent: false },
    async (name) => {
      machine.stdin.write(`${name}\n`);
      expect(JSON.parse((await outcomes.next()).value)).toBe("passed");
    },
  );
});
