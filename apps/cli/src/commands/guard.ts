import { Command } from "commander";

export const guardCommand: Command = new Command("guard");
