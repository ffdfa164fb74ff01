#!/usr/bin/env node
if (Number.parseInt(process.versions.node, 10) >= 24) {
  const { enableCompileCache } = process.getBuiltinModule("node:module");
  enableCompileCache();
  if (process.env.REGREEN_RELAUNCHED && process.channel) {
    process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
    process.channel.unref();
  }
  await import("../dist/regreen.js");
} else {
  const { findNode24 } = await import("../scripts/node24.js");
  const { spawn } = await import("node:child_process");
  // The IPC channel closes when this launcher dies, even by SIGKILL, and takes the child with it.
  const child = spawn(findNode24(), process.argv.slice(1), {
    stdio: ["inherit", "inherit", "inherit", "ipc"],
    env: { ...process.env, REGREEN_RELAUNCHED: "1" },
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  child.on("exit", (code) => process.exit(code ?? 1));
}
