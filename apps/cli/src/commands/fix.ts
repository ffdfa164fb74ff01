import { Command } from "commander";

export const fixCommand: Command = new Command("fix");
