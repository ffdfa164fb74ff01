// Copies what the built product needs at run time into one folder: `node docker/assemble.ts <folder> [bundle]`.
import { cpSync, existsSync, globSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join, relative, resolve } from "node:path";

const root = realpathSync(join(import.meta.dirname, ".."));
const [target, bundle = "dist"] = process.argv.slice(2);
if (!target) throw new Error("Name the folder to fill.");

const NOT_ASSETS = ["src", "test", "node_modules"];
/** The bundle holds these packages' code, and finds their WebAssembly files at run time. */
const GRAMMARS = ["web-tree-sitter", "@vscode/tree-sitter-wasm"];
const copied = new Set<string>();

function copy(path: string, to: string = relative(root, path)): void {
  if (copied.has(path)) return;
  copied.add(path);
  cpSync(path, join(target as string, to), { recursive: true, verbatimSymlinks: true });
}

/** Keeps pnpm's layout: the link by which a package is found, the package, and then its own dependencies. */
function copyDependencies(folder: string, only?: string[]): void {
  const manifest = join(folder, "package.json");
  const { dependencies, optionalDependencies } = JSON.parse(readFileSync(manifest, "utf8"));
  for (const name of only ?? Object.keys({ ...dependencies, ...optionalDependencies })) {
    const places = createRequire(manifest).resolve.paths(name) ?? [];
    const link = places.map((place) => join(place, name)).find(existsSync);
    // Optional packages for other platforms are not installed.
    if (!link || copied.has(link)) continue;
    copy(realpathSync(link));
    copy(link);
    copyDependencies(realpathSync(link));
  }
}

const assets = globSync("{apps,packages}/*/*", { cwd: root }).filter(
  (path) => !NOT_ASSETS.includes(basename(path)),
);
for (const path of ["package.json", "bin", "docker", "examples", ...assets].map((name) => join(root, name))) {
  if (existsSync(path)) copy(path);
}
copy(resolve(root, bundle), "dist");
copyDependencies(root);
copyDependencies(join(root, "packages/guard"), GRAMMARS);
