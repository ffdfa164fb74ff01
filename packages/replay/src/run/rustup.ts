import { join } from "node:path";
import type { Cell } from "@regreen/workspace";
import { type Toolchain, ToolchainError } from "@regreen/workspace/toolchains";
import type { RustOptions } from "../types.ts";

/** Takes the toolchain's name, how to select it, and rustup's options. */
const INSTALL = `
  name=$1 selection=$2
  shift 2
  if [ ! -x "$CARGO_HOME/bin/rustup" ]; then
    from=\${RUSTUP_UPDATE_ROOT:-https://static.rust-lang.org/rustup}/dist/$(uname -m)-unknown-linux-gnu
    curl --fail --silent --show-error --location --output "$TMPDIR/rustup-init" "$from/rustup-init"
    chmod +x "$TMPDIR/rustup-init"
    "$TMPDIR/rustup-init" -y --no-modify-path --profile minimal --default-toolchain none
    "$CARGO_HOME/bin/rustup" set auto-self-update disable
  fi
  PATH=$CARGO_HOME/bin:$PATH
  rustup toolchain install "$name" --no-self-update "$@"
  case $selection in
    default) rustup default "$name" ;;
    override) rustup default "$name" && rustup override set --path "$WORKSPACE" "$name" ;;
  esac
  rustup run "$name" rustc --version`;
const MIRROR_VARIABLES = ["RUSTUP_UPDATE_ROOT", "RUSTUP_DIST_SERVER"];

export interface RustRequest extends RustOptions {
  /** As rustup knows it: `nightly`, `stable`, `1.80`. */
  name: string;
  /** The step's variables, which may name a mirror. */
  env: Record<string, string>;
  workspace: string;
}

/**
 * conda-forge has no beta, nightly or every target, so these come from rustup, as they do in CI. It runs in the
 * sandbox and installs into the cell.
 */
export async function installWithRustup(cell: Cell, request: RustRequest): Promise<Toolchain> {
  const { name, selection = "", env, workspace } = request;
  const cargoHome = join(cell.innerRoot, "home/.cargo");
  const RUSTUP_HOME = join(cell.innerRoot, "home/.rustup");
  const mirrors = Object.entries(env).filter(([variable]) => MIRROR_VARIABLES.includes(variable));
  const { exitCode, output } = await cell.run({
    argv: ["sh", "-ec", INSTALL, "install", name, selection, ...optionsOf(request)],
    env: { ...Object.fromEntries(mirrors), CARGO_HOME: cargoHome, RUSTUP_HOME, WORKSPACE: workspace },
  });
  const lastLines = output.trim().split("\n").slice(-3);
  const [, version, build = ""] = /^rustc (\S+)(.*)/.exec(lastLines.at(-1) ?? "") ?? [];
  if (exitCode !== 0 || !version)
    throw new ToolchainError(`rust ${name} cannot be installed with rustup: ${lastLines.join(" ")}`);
  const bin = join(cargoHome, "bin");
  // The stand-ins for cargo, rustc and rustup read REGREEN_RUSTUP, and give way.
  const variables = { RUSTUP_HOME, REGREEN_RUSTUP: bin };
  return { tool: "rust", version, label: `rust ${version}${build}`, bin, readable: [], env: variables };
}

function optionsOf({ name, targets = [], components = [] }: RustRequest): string[] {
  // Releases come with Clippy and rustfmt, as on the runner's image. A nightly may lack either.
  const all = name.startsWith("nightly") ? components : [...new Set([...components, "clippy", "rustfmt"])];
  return [
    ...targets.map((target) => `--target=${target}`),
    ...all.map((component) => `--component=${component}`),
    ...(name === "nightly" && all.length > 0 ? ["--allow-downgrade"] : []),
  ];
}
