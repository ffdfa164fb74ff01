import { Command, InvalidArgumentError, Option } from "commander";
import type { EvalOptions } from "../eval/run.ts";

function parseJobs(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 999.");
  return Number(text);
}

export const evalCommand: Command = new Command("eval")
  .description("Measure a model on broken projects, with hidden tests as the judge")
  .option("--task <name...>", "run only these tasks")
  .option("--list", "list the tasks, and run none")
  .option("--jobs <count>", "how many tasks run at once", parseJobs, 1)
  .option("--keep <dir>", "leave each task's transcript and result in a new folder under this one")
  .addOption(
    new Option("--check-suite", "check the tasks themselves, with no model").conflicts(["list", "keep"]),
  )
  .option("--json", "print one JSON object")
  .addHelpText(
    "after",
    "\nThe model comes from REGREEN_CONFIG's `models`, or from REGREEN_MODEL with OPENAI_BASE_URL or OPENAI_API_KEY.\nExit code 0 means every result was right, 1 that one was not, 2 that a model or a toolchain failed.",
  )
  .action(async (options: EvalOptions) => {
    const { runEval } = await import("../eval/run.ts");
    process.exitCode = await runEval(options);
  });
