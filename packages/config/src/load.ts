import { readFileSync } from "node:fs";
import type { Environment } from "./environment.ts";
import { SetupError } from "./errors.ts";
import { parseSettings } from "./parse.ts";
import { Config } from "./schema.ts";

export function parseConfig(text: string, file = "regreen.yml"): Config {
  return parseSettings(Config, text, file);
}

export function loadConfig(env: Environment): Config {
  const file = env.REGREEN_CONFIG || "regreen.yml";
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    throw new SetupError(
      `${file} cannot be read as UTF-8 text (${(error as Error).message}). REGREEN_CONFIG names the settings file.`,
    );
  }
  return parseConfig(text, file);
}
