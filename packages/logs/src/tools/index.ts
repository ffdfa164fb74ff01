import type { Reader } from "../diagnosis/finding.ts";
import { readNpm } from "./npm.ts";
import { readPrettier } from "./prettier.ts";
import { readTsc } from "./tsc.ts";

export const TOOL_READERS: Reader[] = [readNpm, readPrettier, readTsc];
export const ENVIRONMENT_READERS: Reader[] = [];
export const WRAPPER_READERS: Reader[] = [];
