import { expect, test } from "vitest";
import { readLog, sameFailure } from "../src/index.ts";
import { CHECKOUT, fixture, job, step } from "./support.ts";

/** Reads a tool's output in a job's log, and checks that a replay in another folder is known as the same failure. */
async function readInJob(output) {
  const report = await readLog(`\uFEFF${job(output).replaceAll("\n", "\r\n")}`);
  const replay = await readLog(output.replaceAll(CHECKOUT, "/job"), { commandFailed: true });
  expect(replay.fingerprint).toBe(report.fingerprint);
  expect(sameFailure(report, replay)).toBe(true);
  return report;
}

test.each([
  ["prettier", "prettier", "format_error", { path: "a.js" }],
  ["biome", "biome", "format_error", { path: "a.js" }],
  ["black", "black", "format_error", { path: "a.py" }],
  ["ruff-format", "ruff", "format_error", { path: "a.py" }],
  ["gofmt", "gofmt", "format_error", { path: "a.go" }],
  ["gofmt-list", "gofmt", "format_error", { path: "cart_test.go" }],
  ["rustfmt", "rustfmt", "format_error", { path: "m.rs" }],
  ["eslint", "eslint", "lint_error", { path: "b.js" }],
  ["ruff", "ruff", "lint_error", { path: "a.py" }],
  ["biome-ci", "biome", "lint_error", { path: "cart.js", line: 1 }],
  ["clippy", "clippy", "lint_error", { path: "src/lib.rs", line: 4 }],
  ["tsc", "tsc", "build_error", { path: "cart.ts", line: 1 }],
  ["tsc-pretty", "tsc", "build_error", { path: "cart.ts", line: 1 }],
  ["mypy", "mypy", "build_error", { path: "cart.py", line: 1 }],
  ["go-build", "go", "build_error", { path: "cart.go", line: 3 }],
  ["cargo-build", "cargo", "build_error", { path: "src/lib.rs", line: 4 }],
  ["gcc", "gcc", "build_error", { path: "cart.c", line: 1 }],
  ["gcc-link", "gcc", "build_error", { path: "m.c" }],
  ["maven-build", "maven", "build_error", { path: "src/main/java/Cart.java", line: 1 }],
  ["gradle-build", "gradle", "build_error", { path: "src/main/java/Cart.java", line: 1 }],
  ["jest", "jest", "test_failure", { path: "c.test.js" }],
  ["mocha", "mocha", "test_failure", { path: "c.test.js" }],
  ["pytest", "pytest", "test_failure", { path: "test_cart.py" }],
  ["pytest-teardown", "pytest", "test_failure", { path: "test_cart.py", line: 9 }],
  ["pytest-nosummary", "pytest", "test_failure", { path: "test_cart.py", line: 6 }],
  ["unittest", "unittest", "test_failure", { path: "test_cart.py", line: 13 }],
  ["node-spec", "node:test", "test_failure", { path: "a.test.js" }],
  ["vitest", "vitest", "test_failure", { path: "cart.test.js", line: 8 }],
  ["vitest-verbose", "vitest", "test_failure", { path: "cart.test.js", line: 8 }],
  ["go-test", "go", "test_failure", { path: "cart_test.go", line: 4 }],
  ["go-verbose", "go", "test_failure", { path: "cart_test.go", line: 4 }],
  ["cargo-test", "cargo", "test_failure", { path: "src/lib.rs", line: 6 }],
  ["nextest", "nextest", "test_failure", { path: "src/lib.rs", line: 2 }],
])("%s names its file", async (name, tool, category, file) => {
  const report = await readInJob(fixture(name));
  expect(report).toMatchObject({ tool, category, confidence: 0.95 });
  expect(report.files[0]).toMatchObject(file);
});

test.each([
  ["npm-stale", "stale-lockfile", "money"],
  ["pnpm-stale", "stale-lockfile", "money"],
  ["pnpm12-stale", "stale-lockfile", "money"],
  ["yarn1-stale", "stale-lockfile"],
  ["yarn4-stale", "stale-lockfile", "money"],
  ["uv-stale", "stale-lockfile"],
  ["cargo-stale", "stale-lockfile"],
  ["go-untidy", "stale-lockfile", "money"],
  ["npm-conflict", "version-conflict", "money"],
  ["pnpm-peers", "version-conflict", "money"],
  ["pnpm12-peers", "version-conflict", "money"],
  ["pip-conflict", "version-conflict", "money"],
  ["uv-conflict", "version-conflict", "money"],
  ["cargo-conflict", "version-conflict", "money"],
  ["npm-engine", "wrong-node-version", "^18"],
  ["pnpm-engine", "wrong-node-version", "^18"],
  ["pnpm12-engine", "wrong-node-version", "^18"],
  ["yarn1-engine", "wrong-node-version", "^18"],
])("%s is %s", async (name, symptom, culprit) => {
  const report = await readInJob(fixture(name));
  expect(report).toMatchObject({ category: "dependency_conflict", symptom, confidence: 0.95 });
  if (typeof culprit !== "string") return;
  const other = await readInJob(fixture(name).replaceAll(culprit, "other"));
  expect(other.fingerprint).not.toBe(report.fingerprint);
});

test.each([
  ...["curl", "git", "go", "maven", "npm", "pnpm", "pnpm12", "uv", "yarn1"].map((tool) => [
    `${tool}-network`,
    "network",
  ]),
  ...["pip", "pnpm12", "uv"].map((tool) => [`${tool}-reset`, "network"]),
  ["npm-integrity", "corrupt-cache"],
  ["node-heap", "out-of-resources"],
])("%s is %s", async (name, symptom) => {
  expect(await readInJob(fixture(name))).toMatchObject({
    category: "infrastructure",
    symptom,
    confidence: 0.95,
  });
});

test.each([
  'error Incorrect integrity when fetching from the cache for "money".',
  " ERR_PNPM_UNEXPECTED_PKG_CONTENT_IN_STORE ",
])("a package manager's word on its store is a corrupt cache (%#)", async (output) => {
  expect((await readInJob(output)).symptom).toBe("corrupt-cache");
});

test("pip's word that nothing matches is doubted, since it says so when its index fails too", async () => {
  expect(await readInJob(fixture("pip-missing"))).toMatchObject({
    category: "dependency_conflict",
    confidence: 0.7,
  });
});

test("a failed test of Bun's is explained by the error above its name", async () => {
  expect(await readInJob(fixture("bun-test"))).toMatchObject({
    tool: "bun",
    cause: "cart > adds up: error: expect(received).toBe(expected)",
  });
});

test("where only npm itself complains, its first sentence is the cause", async () => {
  const complaint = "npm error Cannot read properties of null (reading 'prerelease')";
  const output = `npm warn publish errors corrected:\nnpm error code 1\nnpm error\n${complaint}\nnpm error A complete log`;
  expect((await readInJob(output)).cause).toBe(complaint);
  expect((await readLog(job("npm error \n \t"))).cause).toBe("");
});

test("a network error counts only when the failed step ended on it", async () => {
  const reset = "npm error code ECONNRESET";
  expect((await readLog(job(reset))).symptom).toBe("network");
  expect((await readLog(job(`${reset}\n${fixture("jest")}`))).category).toBe("test_failure");
  expect((await readLog(job("", { before: step(reset, reset) }))).category).toBe("unknown");
});

test("bare Go paths are gofmt's only when they stand alone or are announced", async () => {
  expect((await readLog(job("Run gofmt on these:\ncart.go\nmake: *** [fmt] Error 1"))).tool).toBe("gofmt");
  expect((await readLog(job("Generated code is out of date:\ncart.go"))).tool).toBeUndefined();
});

test("a failed image build is blamed on the tool inside it, or else with doubt on the instruction", async () => {
  const end =
    'buildx failed with: ERROR: failed to solve: process "/bin/sh -c make" did not complete successfully: exit code: 2';
  const inside = fixture("tsc").replace(/^(?=.)/gm, "#7 1.204 ");
  expect(await readLog(job(inside, { end }))).toMatchObject({ tool: "tsc", confidence: 0.95 });
  expect(await readLog(job("#7 0.1 bye", { end }))).toMatchObject({
    tool: "docker",
    category: "build_error",
    confidence: 0.7,
  });
});

test.each([
  fixture("npm-audit"),
  "3 vulnerabilities found",
  "3 vulnerabilities found - Packages audited: 12",
  "Found 2 known vulnerabilities in 1 package",
  "error: 1 vulnerability found!",
  "Vulnerability #1: GO-2026-0001",
  "3:04PM WRN leaks found: 2",
  "Total: 2 (HIGH: 1, CRITICAL: 1)",
])("a scanner's finding is a matter of security (%#)", async (output) => {
  expect(await readInJob(output)).toMatchObject({ category: "security", confidence: 0.95 });
});

test("a clean scan is no finding, and two advisories are two failures", async () => {
  expect((await readLog(job("0 vulnerabilities found - Packages audited: 12"))).category).toBe("unknown");
  const scan = (id) => readLog(job(`Vulnerability #1: GO-2026-${id}`));
  expect(sameFailure(await scan("1001"), await scan("1002"))).toBe(false);
});

test.each([
  ["The action 'Test' has timed out after 5 minutes.", "timeout", undefined],
  ["The job has exceeded the maximum execution time of 15m0s", "timeout", undefined],
  [
    "The job running on runner 2 has exceeded the maximum execution time of 360 minutes.",
    "timeout",
    undefined,
  ],
  ["The hosted runner lost communication with the server.", "infrastructure", "runner-lost"],
  ["The runner has received a shutdown signal.", "infrastructure", "runner-lost"],
  [
    "The job was not started because your account is locked due to a billing issue.",
    "infrastructure",
    "billing",
  ],
  ['No release type found in pull request title "Faster cart".', "unknown", "pr-metadata"],
  ["The operation was canceled.", "unknown", undefined],
])("GitHub ends a job with: %s", async (end, category, symptom) => {
  expect(await readLog(job("working", { end }))).toMatchObject({ category, symptom, cause: end });
});

test("a job that only prints the CI system's words has not timed out", async () => {
  expect((await readLog(job("The job has exceeded the maximum execution time of 1m"))).category).toBe(
    "unknown",
  );
});
