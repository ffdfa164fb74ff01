import { Command } from "commander";
import type { ExplainOptions } from "../explain/run.ts";

export const explainCommand: Command = new Command("explain")
  .description("Say why a CI job failed, from its log. Needs no model, config or network.")
  .argument("<log>", "a log file, or - for standard input")
  .option("--max-lines <count>", "the most lines of evidence to keep", "300")
  .option("--passing <log>", "a green run's log, whose lines are discounted as noise")
  .option("--json", "print the report as JSON")
  .action(async (log: string, options: ExplainOptions): Promise<void> => {
    const { explainLog } = await import("../explain/run.ts");
    console.log(await explainLog(log, options));
  });
