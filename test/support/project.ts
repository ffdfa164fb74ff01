import { toolCall } from "@regreen/simulator";

// A tiny project, the slip that an author makes in it, and the scripted repair.

export const WORKFLOW = ".github/workflows/ci.yml";

/** One process, and no HTTP client loaded for the sandbox's proxy: hundreds of replays run this. */
export const TEST = "NODE_USE_ENV_PROXY=0 node --test --test-isolation=none";

export function workflow(jobs = job("test", TEST)) {
  return `name: CI\non:\n  push:\n    branches: [main]\n  pull_request:\njobs:\n${jobs}`;
}

export function job(name, ...steps) {
  const runs = steps.map((step) => `      - run: ${step}\n`).join("");
  return `  ${name}:\n    runs-on: ubuntu-latest\n    steps:\n      - uses: actions/checkout@v4\n${runs}`;
}

const TEST_HEAD = `import assert from "node:assert/strict";
import { test } from "node:test";
import * as math from "../src/math.js";

test("sums", () => {
  assert.equal(math.sum([1, 2, 3]), 6);
});
`;

const SUM =
  "export function sum(numbers) {\n  return numbers.reduce((total, number) => total + number, 0);\n}\n";

export const GREEN = {
  "package.json": `{ "type": "module", "scripts": { "test": "${TEST}" } }\n`,
  ".gitignore": "node_modules/\n.env\n",
  [WORKFLOW]: workflow(),
  "src/math.js": SUM,
  "test/math.test.js": TEST_HEAD,
};

export const SLIP = "sum(numbers) / (numbers.length + 1)";
export const MENDED = "sum(numbers) / numbers.length";
export const ASSERTION = "assert.equal(math.mean([2, 4, 6]), 4);";

export const BROKEN = {
  "src/math.js": `${SUM}\nexport function mean(numbers) {\n  return ${SLIP};\n}\n`,
  "test/math.test.js": `${TEST_HEAD}\ntest("averages", () => {\n  ${ASSERTION}\n});\n`,
};

export const MEND = toolCall("edit", { path: "src/math.js", search: SLIP, replace: MENDED });
export const FINISH = toolCall("finish", {
  title: "Divide by the count",
  cause: "The mean divided by one too many.",
  fix: "It divides by the count.",
});
export const REPAIR = [MEND, FINISH];
