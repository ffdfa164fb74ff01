import { Command } from "commander";

interface Options {
  repo?: string;
  dataDir?: string;
  json?: boolean;
}

function switchCommand(name: "pause" | "resume", description: string): Command {
  return new Command(name)
    .description(description)
    .option("--repo <owner/name>", "only this repository")
    .option("--data-dir <folder>", "the proxy's data folder (default: REGREEN_DATA_DIR, or data/proxy)")
    .option("--json", "print what is paused afterwards, as JSON")
    .action(async ({ repo, dataDir, json }: Options) => {
      const { dataDirectory } = await import("@regreen/config/environment");
      const switches = await import("@regreen/gh-proxy/pause");
      const paused = switches[name](dataDir ?? dataDirectory(process.env, "proxy"), repo);
      const summary =
        paused.length > 0 ? `Writes are paused for: ${paused.join(", ")}.` : "Nothing is paused.";
      console.log(json ? JSON.stringify({ paused }) : summary);
    });
}

export const pauseCommand: Command = switchCommand("pause", "Stop the proxy's writes at once; reads go on");
export const resumeCommand: Command = switchCommand("resume", "Let the proxy write again");
