import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** The path of a Node 24 or later: this one, or conda-forge's. Plain JavaScript, since older Nodes run it. */
export function findNode24() {
  if (Number.parseInt(process.versions.node, 10) >= 24) return process.execPath;
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "regreen", "node-24");
  const node = join(prefix, "bin", "node");
  if (existsSync(node)) return node;

  console.error(`Regreen needs Node 24, and this is ${process.version}. Installing it in ${prefix}.`);
  const install = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", "nodejs=24"];
  if (spawnSync("micromamba", install, { stdio: ["ignore", 2, 2] }).status === 0) return node;
  console.error("That failed. Install Node 24 or later, or install micromamba so that Regreen can fetch it.");
  process.exit(2);
}
