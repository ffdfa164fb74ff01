import { quoteForShell } from "../../shell/commands.ts";
import type { RustOptions } from "../../types.ts";
import { type ActionUse, gap, type KnownAction, type Piece, script, tools } from "./action.ts";

const HOST_TARGET = "x86_64-unknown-linux-gnu";
/** Branches of dtolnay/rust-toolchain that stand for a nightly with these components. */
const NIGHTLY_BRANCHES = new Map([
  ["miri", ["miri", "rust-src"]],
  ["clippy", ["clippy"]],
]);

export const setupRust: KnownAction = {
  names:
    /^(dtolnay\/rust-toolchain|actions-rust-lang\/setup-rust-toolchain|actions-rs\/toolchain|hecrj\/setup-rust-action)$/,
  plan(use) {
    const { name, ref, input } = use;
    // This action's branches are named after toolchains.
    const branch =
      name.startsWith("dtolnay/") && /^(stable|beta|nightly|miri|clippy|\d+\.\d)/.test(ref) ? ref : undefined;
    const extras = NIGHTLY_BRANCHES.get(branch ?? "");
    const version = input("toolchain") ?? input("rust-version") ?? (extras ? "nightly" : branch);
    const rust: RustOptions = {
      targets: listed(use, "target", "targets").filter((target) => target !== HOST_TARGET),
      components: [...listed(use, "components"), ...(extras ?? [])],
      selection: overridesFile(use) ? "override" : "default",
    };
    if (JSON.stringify(rust).includes("${{"))
      return [gap("runner", "It needs parts of Rust that an earlier step chooses.")];
    const versionFiles = ["rust-toolchain.toml", "rust-toolchain"];
    return [tools({ tool: "rust", version, versionFiles, rust }), ...rustFlags(use)];
  },
};

function listed({ text }: ActionUse, ...inputs: string[]): string[] {
  return inputs.flatMap((name) => text(name).split(/[\s,]+/)).filter(Boolean);
}

/** Whether the action's toolchain wins over the repository's rust-toolchain.toml. */
function overridesFile({ name, text }: ActionUse): boolean {
  return name.startsWith("actions-rust-lang/") ? text("override") !== "false" : text("override") === "true";
}

/** One action makes warnings errors, unless the job has flags of its own. */
function rustFlags({ name, input, text }: ActionUse): Piece[] {
  const flags = input("rustflags") === undefined ? "-D warnings" : text("rustflags");
  if (!name.startsWith("actions-rust-lang/") || !flags) return [];
  const set = `[ -v RUSTFLAGS ] || echo ${quoteForShell(`RUSTFLAGS=${flags}`)} >> "$GITHUB_ENV"`;
  return [{ ...script([set]), role: "setup" }];
}

export const cargo: KnownAction = {
  names: /^actions-rs\/cargo$/,
  plan({ input, text }) {
    const program = text("use-cross") === "true" ? "cross" : "cargo";
    return [script([program, text("toolchain") && `+${text("toolchain")}`, input("command"), input("args")])];
  },
};
