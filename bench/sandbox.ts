// What the sandbox adds to a command and to a download, beside the same work without it.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { SandboxOptions } from "../packages/config/src/index.ts";
import { selectSandbox } from "../packages/workspace/src/sandbox/index.ts";

async function median(runs: number, work: () => Promise<unknown>): Promise<string> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  return `${times.sort((left, right) => left - right)[runs >> 1]?.toFixed(0)} ms`;
}

const body = Buffer.alloc(100 * 2 ** 20);
const server = createServer((_request, response) => response.end(body)).listen(0, "127.0.0.1");
await once(server, "listening");
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
const dir = mkdtempSync(join(tmpdir(), "regreen-bench-"));
const options = SandboxOptions.parse({ registries: [{ url }] });
const choice = await selectSandbox({ dir, options, env: process.env });
if (!choice.sandbox) throw new Error(choice.reason);
const job = await choice.sandbox.openJob({
  trust: "trusted",
  fromFork: false,
  signal: new AbortController().signal,
});
const cell = await job.openCell();

async function compare(label: string, runs: number, program: string, ...args: string[]): Promise<void> {
  const inside = await median(runs, async () => {
    const { exitCode, output } = await cell.run({ argv: [program, ...args] });
    if (exitCode !== 0) throw new Error(output);
  });
  console.log(
    `${label}: ${inside}; without the sandbox ${await median(runs, () => promisify(execFile)(program, args))}`,
  );
}

await compare("A command in an empty cell", 21, "true");
await compare("A download of 100 MiB", 3, "curl", "--fail", "--silent", "--output", "/dev/null", url);
for (let index = 0; index < 20_000; index++) {
  const folder = join(cell.root, "work", String(index % 2000));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, String(index)), "");
}
await compare("A command beside 20,000 files", 7, "true");

await choice.sandbox.close();
server.close();
rmSync(dir, { recursive: true });
