import { gap, type KnownAction, script, tools } from "./action.ts";

export const setupRust: KnownAction = {
  names:
    /^(dtolnay\/rust-toolchain|actions-rust-lang\/setup-rust-toolchain|actions-rs\/toolchain|hecrj\/setup-rust-action)$/,
  plan({ name, ref, input, text }) {
    const target = text("target") || text("targets");
    if (!/^(x86_64-unknown-linux-gnu)?$/.test(target))
      return [gap("runner", `It needs Rust's libraries for ${target}.`)];
    // This action's branches are named after toolchains.
    const fromRef =
      name.startsWith("dtolnay/") && /^(stable|beta|nightly|miri|clippy|\d+\.\d)/.test(ref) ? ref : undefined;
    const version =
      input("toolchain") ?? input("rust-version") ?? fromRef?.replace(/^(miri|clippy)$/, "nightly");
    return [tools({ tool: "rust", version, versionFiles: ["rust-toolchain.toml", "rust-toolchain"] })];
  },
};

export const cargo: KnownAction = {
  names: /^actions-rs\/cargo$/,
  plan: ({ input }) => [script(["cargo", input("command"), input("args")])],
};
