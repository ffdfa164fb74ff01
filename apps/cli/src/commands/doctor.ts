import { Command } from "commander";

export const doctorCommand: Command = new Command("doctor")
  .description("Tell which CI jobs of a checkout Regreen can replay, and what would help the others.")
  .requiredOption("--checkout <dir>", "the repository's root folder")
  .option("--json", "print the result as JSON")
  .action(async (options: { checkout: string; json?: boolean }): Promise<void> => {
    const { formatSurvey, surveyCheckout } = await import("@regreen/replay/survey");
    const jobs = await surveyCheckout(options.checkout);
    console.log(options.json ? JSON.stringify({ jobs }, null, 2) : formatSurvey(jobs));
    if (jobs.every((job) => job.status === "blocked")) process.exitCode = 1;
  });
