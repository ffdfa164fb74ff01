import { Command } from "commander";

export const proxyCommand: Command = new Command("proxy");
