import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { regreen } from "./support/regreen.ts";
import { cleanEnvironment, scratchDir } from "./support/world.ts";

const demo = (...args) => regreen(["demo", ...args], { env: cleanEnvironment(), extendEnv: false });
const names = JSON.parse((await demo("--list", "--json")).stdout).scenarios.map(({ name }) => name);

test.each(names.filter((name) => name !== "format"))("the scenario %s plays through", async (name) => {
  const { stdout, stderr, exitCode } = await demo("--scenario", name, "--json");
  const [scenario] = JSON.parse(stdout).scenarios;
  expect(scenario.error, stderr).toBeUndefined();
  expect(exitCode).toBe(0);
  expect(scenario.pullRequest ?? scenario.comments[0]).toBeDefined();
});

test("a scenario prints its timeline, pull request and audit rows, and --keep leaves the data", async () => {
  const kept = scratchDir();
  const { stdout, exitCode } = await demo("--scenario", "format", "--keep", kept);
  expect(exitCode, stdout).toBe(0);
  expect(stdout).toMatch(
    /No model is used.*reproduce.*prove.*## Verification.*\+export function footer\(lines\).*branch\.publish.*✓ format/s,
  );
  expect(existsSync(join(kept, "format/proxy/audit.db"))).toBe(true);
  expect((await demo("--scenario", "format", "--keep", kept)).stderr).toContain("exists already");
});

test("an unknown scenario is a usage error", async () => {
  expect(await demo("--scenario", "nothing")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("test-failure"),
  });
});
