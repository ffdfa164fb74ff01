import { Command } from "commander";

export const pauseCommand: Command = new Command("pause");
export const resumeCommand: Command = new Command("resume");
