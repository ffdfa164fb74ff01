import { Command, InvalidArgumentError } from "commander";

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Expected a whole number above 0.");
  return Number(text);
}

export const statusCommand: Command = new Command("status")
  .description("Show the agent's queue, its sessions and what models have cost")
  .option("--limit <count>", "how many of the newest sessions to show", parseCount, 50)
  .option("--json", "print one JSON object")
  .addHelpText("after", "\nIt reads the agent's data folder, REGREEN_DATA_DIR.")
  .action(async ({ limit, json }: { limit: number; json?: boolean }) => {
    const { printStatus } = await import("../status/print.ts");
    printStatus(limit, json ?? false);
  });
