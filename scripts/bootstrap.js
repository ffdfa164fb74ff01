// Takes a fresh clone to a running script with nothing but npm: Node 24, the dependencies, then the script.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findNode24 } from "./node24.js";

const root = join(dirname(fileURLToPath(import.meta.url)), "..");
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const env = {
  ...process.env,
  PATH: `${dirname(findNode24())}${delimiter}${process.env.PATH}`,
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
};

function pnpm(args, stdio) {
  const command = ["--yes", "--loglevel=error", packageManager, ...args];
  const { status } = spawnSync("npx", command, { cwd: root, env, stdio });
  if (status !== 0) process.exit(status ?? 1);
}

// GitHub's published schemas take 400 MB, and only the tests read them.
const leftOut = process.argv[2] === "check" ? [] : ["--filter=!@regreen/simulator-contract"];
pnpm(
  ["install", "--frozen-lockfile", ...leftOut, "--reporter=append-only", "--loglevel=warn"],
  ["ignore", 2, 2],
);
pnpm(["--silent", "run", ...process.argv.slice(2)], "inherit");
