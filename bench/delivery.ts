// What Regreen itself adds between a failed job's webhook and the pull request, and how soon a push stops its work.
import { mkdtempDisposable, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Repo, say, startScriptedModel, toolCall } from "@regreen/simulator";
import { launchProcess } from "../apps/cli/src/demo/app-process.ts";
import { Installation } from "../apps/cli/src/demo/installation.ts";

const ROUNDS = 7;
const SIZES = [10, 10_000];
const ENTRY = join(import.meta.dirname, "..", process.argv[2] ?? "bin/regreen.js");
const WORKFLOW = `on: { push: { branches: [main] } }
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: node --test test.js
`;

await using scratch = await mkdtempDisposable(join(tmpdir(), "regreen-bench-"));
const model = await startScriptedModel();
model.answer(() => say('{ "reject": false }'));
const logLines: string[] = [];
await using installation = await Installation.start({
  dir: scratch.path,
  config: {
    pollSeconds: 0,
    repos: Object.fromEntries(SIZES.map((size) => [`acme/files-${size}`, { mode: "fix" }])),
  },
  env: { PATH: process.env.PATH, HOME: process.env.HOME },
  agentEnv: { OPENAI_BASE_URL: model.url, REGREEN_MODEL: "scripted" },
  launch: (app, env) => launchProcess([ENTRY, app], env, (line) => logLines.push(line)),
});

function median(values: number[]): number {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** Each round has a failure of its own, so that nothing is remembered. */
function breakMain(repo: Repo, round: number): void {
  const name = `step${"abcdefghij"[round]}`;
  const test = `require("node:test")("${name}", () => require("node:assert").equal(require("./code.js").${name}(2), 3));\n`;
  repo.push({
    branch: "main",
    files: { "code.js": `// Counts on.\nexports.${name} = (count) => count - 1;\n`, "test.js": test },
  });
}

function timeOf(wanted: string): Promise<number> {
  return new Promise((resolve) => {
    installation.github.on(({ event, action }) => {
      if (`${event}.${action}` === wanted) resolve(Date.now());
    });
  });
}

async function secondsInCommands(): Promise<number> {
  const transcript = join(
    installation.dataDir("agent"),
    "sessions",
    installation.sessions()[0]?.id ?? "",
    "transcript.jsonl",
  );
  const entries = (await readFile(transcript, "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return entries.reduce((sum, { type, verdict }) => sum + (type === "step" ? verdict.seconds : 0), 0);
}

async function deliver(repo: Repo, round: number): Promise<{ total: number; commands: number }> {
  model.script(toolCall("edit", { path: "code.js", search: "- 1", replace: "+ 1" }), toolCall("finish", {}));
  const [failed, opened] = [timeOf("workflow_job.completed"), timeOf("pull_request.opened")];
  breakMain(repo, round);
  await installation.settled();
  const result = { total: ((await opened) - (await failed)) / 1000, commands: await secondsInCommands() };
  repo.mergePull(repo.pulls.at(-1)?.number ?? 0);
  await installation.settled();
  return result;
}

/** From a push to the end of the command that the model was running. */
async function interrupt(repo: Repo): Promise<number> {
  model.script(toolCall("run", { command: "sleep 600" }), toolCall("give_up", {}));
  breakMain(repo, ROUNDS + 1);
  await installation.until(() => logLines.some((line) => line.includes("sleep 600")));
  const before = logLines.length;
  const pushed = Date.now();
  repo.push({ branch: "main", files: { "README.md": "More.\n" } });
  await installation.until(() => logLines.slice(before).some((line) => line.includes("Replaying")));
  const seconds = (Date.now() - pushed) / 1000;
  await installation.settled();
  logLines.length = 0;
  return seconds;
}

console.log(`Medians of ${ROUNDS} warm rounds, with a scripted model and the simulator on loopback.`);
for (const size of SIZES) {
  const filler = Array.from({ length: size }, (_, index) => [
    `lib/${index % 100}/${index}.txt`,
    `File ${index}\n`.repeat(50),
  ]);
  const files = { ...Object.fromEntries(filler), ".github/workflows/ci.yml": WORKFLOW };
  const repo = installation.createRepo(`acme/files-${size}`, { files, ci: "execute" });
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) rounds.push(await deliver(repo, round));
  const warm = rounds.slice(1);
  const [total, own] = [
    median(warm.map((round) => round.total)),
    median(warm.map((round) => round.total - round.commands)),
  ];
  console.log(
    `${size} files: webhook to pull request ${total.toFixed(2)} s, of which ${own.toFixed(2)} s outside the repository's commands`,
  );
  console.log(
    `${size} files: push to working on the new head ${(await interrupt(repo)).toFixed(2)} s (target: stopped within 2 s)`,
  );
}
await model.close();
