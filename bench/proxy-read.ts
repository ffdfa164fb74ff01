// How much a signed, audited read through the proxy adds to the same request made directly.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ProxyClient } from "@regreen/protocol";
import { startGitHub } from "@regreen/simulator";
import { execa } from "execa";

const WARM_UP = 1000;
const SAMPLES = 3000;
const TARGET_MS = 2;
const KEY = "a-key-for-the-benchmark";
const REPO = "acme/shop";

const dir = mkdtempSync(join(tmpdir(), "regreen-bench-"));
const github = await startGitHub({ dir: join(dir, "github") });
const run = github
  .createRepo(REPO, { files: { "README.md": "shop" } })
  .addRun({ branch: "main", jobs: [{ name: "test" }] });
writeFileSync(join(dir, "regreen.yml"), `repos:\n  ${REPO}: { mode: fix }\n`);

const entry = join(import.meta.dirname, "..", process.argv[2] ?? "bin/regreen.js");
const proxy = execa(process.execPath, [entry, "proxy"], {
  env: {
    REGREEN_CONFIG: join(dir, "regreen.yml"),
    REGREEN_DATA_DIR: join(dir, "proxy"),
    REGREEN_PROXY_KEY: KEY,
    GITHUB_TOKEN: github.token,
    GITHUB_API_URL: github.apiUrl,
    GITHUB_SERVER_URL: github.serverUrl,
    LOG_LEVEL: "info",
    PORT: "0",
  },
});

try {
  const { value: firstLine } = await proxy.iterable({ from: "stderr" }).next();
  const client = new ProxyClient({ url: JSON.parse(firstLine).url, key: KEY });
  const runUrl = `${github.apiUrl}/repos/${REPO}/actions/runs/${run.id}`;
  const authorization = `Bearer ${github.token}`;
  const etag = (await fetch(runUrl, { headers: { authorization } })).headers.get("etag") ?? "";

  // The proxy asks with an ETag, so the direct call does too: both put the same request to the forge.
  const readDirectly = async (): Promise<void> => {
    const response = await fetch(runUrl, { headers: { authorization, "if-none-match": etag } });
    if (response.status !== 304) throw new Error(`The direct call got ${response.status}.`);
  };
  const readByProxy = (): Promise<unknown> => client.call("run.get", { repo: REPO, runId: String(run.id) });

  // The two take turns, so that other load on the machine weighs on both alike.
  const direct: number[] = [];
  const proxied: number[] = [];
  for (let round = 0; round < WARM_UP + SAMPLES; round += 1) {
    direct.push(await time(readDirectly));
    proxied.push(await time(readByProxy));
  }
  const added = percentile(proxied, 0.5) - percentile(direct, 0.5);
  console.log(`direct read          ${summary(direct)}`);
  console.log(`through the proxy    ${summary(proxied)}`);
  console.log(
    `added at the median  ${added.toFixed(2)} ms (target: at most ${TARGET_MS} ms; ${SAMPLES} calls each)`,
  );
} finally {
  proxy.kill();
  await proxy;
  await github.close();
  rmSync(dir, { recursive: true, force: true });
}

async function time(call: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await call();
  return performance.now() - started;
}

function percentile(times: number[], share: number): number {
  return times.slice(WARM_UP).sort((left, right) => left - right)[Math.floor(SAMPLES * share)] ?? Number.NaN;
}

function summary(times: number[]): string {
  return `median ${percentile(times, 0.5).toFixed(2)} ms, p99 ${percentile(times, 0.99).toFixed(2)} ms`;
}
