import { existsSync, lstatSync, readdirSync } from "node:fs";
import { cp, mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { LocalSetup } from "@regreen/repair";
import type { LocalCheckout } from "@regreen/workspace";
import { execa } from "execa";

/** The ignored things that a command may need. Other ignored files are where people keep secrets, so they stay out. */
const INSTALLED = /^(node_modules|\.venv|venv|vendor|\.yarn|\.pnp\..*|dist|build|lib|out|generated)$/;

/** Version managers whose programs on PATH are only shims: each one's variable, and its usual folder. */
const VERSION_MANAGERS = {
  PYENV_ROOT: ".pyenv",
  RUSTUP_HOME: ".rustup",
  RBENV_ROOT: ".rbenv",
  VOLTA_HOME: ".volta",
  ASDF_DATA_DIR: ".asdf",
  MISE_DATA_DIR: ".local/share/mise",
};

/** Gives each worktree a copy of what the user has installed, and lets commands read the programs on their PATH. */
export async function localSetup(checkout: LocalCheckout, env: NodeJS.ProcessEnv): Promise<LocalSetup> {
  const [ignored, submodules] = await Promise.all([checkout.ignored(), checkout.submodules()]);
  const installed = ignored.filter((path) => INSTALLED.test(basename(path)));
  return {
    inherit: inheritedTools(checkout.root, env),
    async copyInto(worktree) {
      for (const path of installed.filter((entry) => isVacant(worktree, entry))) {
        await mkdir(dirname(join(worktree, path)), { recursive: true });
        await execa("cp", ["-RPp", resolve(checkout.root, path), dirname(join(worktree, path))]);
      }
      const filter = (source: string): boolean => !/^(\.git|\.env.*)$/.test(basename(source));
      for (const path of submodules.filter((entry) => isVacant(worktree, entry))) {
        await cp(join(checkout.root, path), join(worktree, path), {
          recursive: true,
          verbatimSymlinks: true,
          filter,
        });
      }
    },
  };
}

/** The worktree may hold a model's patch, so a copy must meet no link that the patch has put in its way. */
function isVacant(worktree: string, path: string): boolean {
  let place = worktree;
  for (const name of path.split("/").filter(Boolean)) {
    place = join(place, name);
    const entry = lstatSync(place, { throwIfNoEntry: false });
    if (!entry) return true;
    if (!entry.isDirectory()) return false;
  }
  return readdirSync(place).length === 0;
}

function inheritedTools(root: string, env: NodeJS.ProcessEnv): LocalSetup["inherit"] {
  const within = (path: string, folder: string): boolean =>
    `${path}/`.startsWith(`${folder.replace(/\/$/, "")}/`);
  const shareable = (folder: string): boolean =>
    isAbsolute(folder) &&
    existsSync(folder) &&
    !within(homedir(), folder) &&
    !within(root, folder) &&
    !within(folder, root);
  const path = [...new Set(env.PATH?.split(delimiter))].filter(shareable);
  // A prefix's `bin` needs its `lib`, but the prefix itself may hold credentials, as ~/.cargo does.
  const libraries = path.flatMap((folder) =>
    basename(folder) === "bin"
      ? ["lib", "libexec", "include"].map((name) => join(dirname(folder), name))
      : [],
  );
  const managers = Object.entries(VERSION_MANAGERS)
    .map(([name, folder]) => [name, env[name] ?? join(homedir(), folder)] as const)
    .filter(([, folder]) => shareable(folder));
  return {
    path,
    env: Object.fromEntries(managers),
    readable: [
      ...new Set([...path, ...libraries.filter(shareable), ...managers.map(([, folder]) => folder)]),
    ],
  };
}
