// Compares each step's verdict with act's. Needs `act` on PATH: micromamba create -c conda-forge -p DIR act
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { RUNNER_CASES, type RunnerCase, verdictsOf } from "../packages/replay/test/runner-cases.ts";
import { openBench, planOf, WORKFLOW, workflowOf, writeFiles } from "../packages/replay/test/support.ts";

/** No container, no download, and no server on an outside address. */
const ACT_FLAGS =
  "push --json -P ubuntu-latest=-self-hosted --no-cache-server --action-offline-mode --container-daemon-socket - --artifact-server-addr 127.0.0.1";

async function askAct({ steps, job, top, files }: RunnerCase, parent: string): Promise<string> {
  const dir = await mkdtemp(join(parent, "act-"));
  const cwd = join(dir, "checkout");
  const named = steps.map((step, index) => ({ id: `step${index}`, ...step }));
  await writeFiles(cwd, {
    ...files,
    [WORKFLOW]: workflowOf([{ uses: "actions/checkout@v4" }, ...named], job, top),
  });
  const env = { PATH: process.env.PATH, HOME: dir, ACT_DISABLE_VERSION_CHECK: "1" };
  const { stdout } = await execa("act", ACT_FLAGS.split(" "), {
    cwd,
    env,
    extendEnv: false,
    reject: false,
    stdin: "ignore",
    lines: true,
  });
  const events = stdout.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  const words = named.map((step) => {
    // A composite action has a second result, for its clean-up.
    const result = events.find((event) => event.stepResult && String(event.stepID) === step.id)?.stepResult;
    if (result === "success") return "passed";
    return result === "failure" && !("continue-on-error" in step) ? "failed" : "-";
  });
  return words.join(" ");
}

if ((await execa("act", ["--version"], { reject: false })).failed) {
  console.log("act is not on PATH, so there is nothing to compare with.");
} else {
  await using bench = await openBench();
  let agreed = 0;
  for (const runnerCase of RUNNER_CASES) {
    const { name, steps, job, top, files, jobName = "ci" } = runnerCase;
    const plan = await planOf({ ...files, [WORKFLOW]: workflowOf(steps, job, top) }, { jobName });
    const { replay } = await bench.open(plan, files);
    const ours = verdictsOf(plan, await replay.run());
    const theirs = await askAct(runnerCase, bench.dir);
    if (ours === theirs) agreed++;
    console.log(`${ours === theirs ? "same   " : "DIFFERS"} ${name}: regreen ${ours}, act ${theirs}`);
  }
  console.log(`${agreed} of ${RUNNER_CASES.length} workflows get the same verdicts as from act.`);
}
