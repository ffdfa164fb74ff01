import { Command } from "commander";

interface GuardOptions {
  authorBase?: string;
  json?: boolean;
  annotations?: boolean;
}

export const guardCommand: Command = new Command("guard")
  .description("Judge whether a patch fixes a failure or only hides it. Exits with 1 if it is refused.")
  .argument("<base>", "the commit before the patch")
  .argument("<head>", "the commit with the patch")
  .option("--author-base <ref>", "the commit before the author's own change, which the patch must not undo")
  .option("--json", "print the verdict and the findings as JSON")
  .option("--annotations", "also print GitHub annotations (the default in GitHub Actions, unless --json)")
  .option("--no-annotations", "print no GitHub annotations")
  .action(async (base: string, head: string, options: GuardOptions): Promise<void> => {
    // Optimising a grammar's WebAssembly takes longer than a usual patch does, so only huge ones get that.
    process.getBuiltinModule("node:v8").setFlagsFromString("--wasm-tiering-budget=300000000");
    const [{ judgePatch }, { patchBetween }, { annotations, NOTHING_COMPARED, report }] = await Promise.all([
      import("@regreen/guard"),
      import("../guard/checkout.ts"),
      import("../guard/render.ts"),
    ]);
    const patch = patchBetween(base, head, options.authorBase);
    const isEmpty = patch.files.length === 0;
    const judgement = await judgePatch(patch);
    if (isEmpty && options.json) console.error(NOTHING_COMPARED);
    console.log(options.json ? JSON.stringify(judgement, null, 2) : report(judgement, isEmpty));
    if (options.annotations ?? (process.env.GITHUB_ACTIONS === "true" && !options.json)) {
      // GitHub reads commands from both streams, so JSON keeps stdout to itself.
      (options.json ? process.stderr : process.stdout).write(annotations(judgement));
    }
    process.exitCode = judgement.verdict === "refuse" ? 1 : 0;
  });
