import { readFile, rm } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { build, type Plugin } from "esbuild";

const root = join(import.meta.dirname, "..");

/** Prompts, migrations and examples stay where they are, so each module keeps its own `import.meta.dirname`. */
const keepDirname: Plugin = {
  name: "keep-dirname",
  setup(bundler): void {
    bundler.onLoad({ filter: /\/(apps|packages)\/[^/]+\/src\/.*\.ts$/ }, async ({ path }) => {
      const folder = JSON.stringify(`/../${relative(root, dirname(path))}`);
      const source = await readFile(path, "utf8");
      const contents = source.replaceAll(
        "import.meta.dirname",
        `__normalize(import.meta.dirname + ${folder})`,
      );
      return { contents, loader: "ts" };
    });
  },
};

const outdir = join(root, process.argv[2] ?? "dist");
await rm(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: {
    regreen: "apps/cli/src/main.ts",
    launcher: "packages/workspace/src/sandbox/launcher/main.ts",
  },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node24",
  external: Object.keys(JSON.parse(await readFile(join(root, "package.json"), "utf8")).dependencies),
  banner: {
    js: `import { createRequire as __createRequire } from "node:module"; import { normalize as __normalize } from "node:path"; const require = __createRequire(import.meta.url);`,
  },
  plugins: [keepDirname],
  logLevel: "warning",
});
