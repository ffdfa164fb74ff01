import { existsSync } from "node:fs";
import { mkdir, realpath, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { execa } from "execa";

const SYSTEM_NODES = ["/usr/local/bin/node", "/usr/bin/node"];

export interface HostNode {
  version: string;
  /** The folder that holds `node` and `npm`. */
  folder: string;
}

export const ownNode: HostNode = { version: process.versions.node, folder: dirname(process.execPath) };

export async function findSystemNodes(): Promise<HostNode[]> {
  const complete = SYSTEM_NODES.filter((node) => existsSync(node) && existsSync(join(dirname(node), "npm")));
  const found = complete.map(async (node): Promise<HostNode[]> => {
    const { stdout, failed } = await execa(node, ["--version"], { reject: false });
    return failed ? [] : [{ version: stdout.slice(1), folder: dirname(await realpath(node)) }];
  });
  return (await Promise.all(found)).flat();
}

/** Links Node's programs alone: all of /usr/bin at the front of PATH would hide the job's other toolchains. */
export async function linkNode(node: HostNode, bin: string): Promise<void> {
  await mkdir(bin, { recursive: true });
  await Promise.all(["node", "npm", "npx"].map((name) => symlink(join(node.folder, name), join(bin, name))));
}
