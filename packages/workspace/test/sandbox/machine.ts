import { dirname, join } from "node:path";
import { execa } from "execa";

export const NEEDS_ROOT = process.getuid() !== 0 && !process.env.CI;
if (NEEDS_ROOT)
  console.warn("Skipping the tests that make namespaces: they need root, iproute2 and nftables.");

export const PRODUCT = join(import.meta.dirname, "../../../..");
export const DATA = "/usr/local/share/regreen";
export const WORKSPACE = "/run/product/packages/workspace";

/** Starts what follows as the agent, behind a launcher with the capabilities of the Compose file. */
export const LAUNCHER = [
  "setpriv",
  "--bounding-set=-all,+setuid,+setgid,+kill,+chown,+dac_override,+fowner,+net_admin",
  "--no-new-privs",
  "node",
  `${WORKSPACE}/src/sandbox/launcher/main.ts`,
  "10001",
];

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
