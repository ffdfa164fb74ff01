import { dirname, join } from "node:path";
import { execa } from "execa";

export const NEEDS_ROOT = process.getuid() !== 0 && !process.env.CI;
if (NEEDS_ROOT)
  console.warn("Skipping the tests that make namespaces: they need root, iproute2 and nftables.");

export const PRODUCT = join(import.meta.dirname, "../../../..");
export const DATA = "/usr/local/share/regreen";

/** Starts a command on a machine of its own, where the product is at /run/product. Killing it ends all there. */
export function startMachine(command, env, product = PRODUCT) {
  const namespaces = ["--net", "--mount", "--ipc", "--pid", "--mount-proc", "--kill-child"];
  const furnish = [
    "bash",
    join(import.meta.dirname, "machine.sh"),
    product,
    dirname(dirname(process.execPath)),
  ];
  return execa("unshare", [...namespaces, ...furnish, ...command], {
    env: {
      PATH: "/run/node/bin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin",
      REGREEN_DATA_DIR: DATA,
      ...env,
    },
    extendEnv: false,
    reject: false,
    killSignal: "SIGKILL",
    stderr: "inherit",
  });
}
