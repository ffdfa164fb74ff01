import { createInterface } from "node:readline";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cases } from "./sandbox/contract.ts";
import { NEEDS_ROOT, startMachine } from "./sandbox/machine.ts";

const WORKSPACE = "/run/product/packages/workspace";
const SUBJECT = ["node", `${WORKSPACE}/test/sandbox/subject.ts`];
const LAUNCHER_CAPABILITIES = "-all,+setuid,+setgid,+kill,+chown,+dac_override,+fowner,+net_admin";
const AS_USER = ["setpriv", "--reuid=regreen", "--regid=regreen", "--clear-groups"];
const LAUNCHER = [
  "setpriv",
  `--bounding-set=${LAUNCHER_CAPABILITIES}`,
  "--no-new-privs",
  "node",
  `${WORKSPACE}/src/sandbox/launcher/main.ts`,
  "10001",
];

describe.skipIf(NEEDS_ROOT).each([
  ["bubblewrap", "root", []],
  ["bubblewrap", "an ordinary user", AS_USER],
  ["uid", "the launcher's agent", LAUNCHER],
])("%s, as %s", (driver, _who, prefix) => {
  let machine;
  let outcomes;
  beforeAll(() => {
    machine = startMachine([...prefix, ...SUBJECT], { DRIVER: driver, OPENAI_API_KEY: "canary-key" });
    outcomes = createInterface({ input: machine.stdout })[Symbol.asyncIterator]();
  });
  afterAll(async () => {
    machine.kill();
    await machine;
  });

  test.each(Object.keys(cases).filter((name) => driver === "uid" || !name.startsWith("uid:")))(
    "%s",
    async (name) => {
      machine.stdin.write(`${name}\n`);
      expect(JSON.parse((await outcomes.next()).value)).toBe("passed");
    },
  );
});
