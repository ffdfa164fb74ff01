import type { Reader } from "../diagnosis/finding.ts";
import { readBiome } from "./biome.ts";
import { readBlack } from "./black.ts";
import { readCargo } from "./cargo.ts";
import { readDocker } from "./docker.ts";
import { readCorruptCache, readExhaustion, readNetworkFault } from "./environment.ts";
import { readEslint } from "./eslint.ts";
import { readGcc } from "./gcc.ts";
import { readGo } from "./go.ts";
import { readGradle } from "./gradle.ts";
import { readMaven, readMavenGoal } from "./maven.ts";
import { readMypy } from "./mypy.ts";
import { readNode } from "./node.ts";
import { readNpm } from "./npm.ts";
import { readPip } from "./pip.ts";
import { readPnpm } from "./pnpm.ts";
import { readPrettier } from "./prettier.ts";
import { readPullRequestCheck } from "./pull-request-check.ts";
import { readRuff } from "./ruff.ts";
import { readSecurity } from "./security.ts";
import { readTsc } from "./tsc.ts";
import { readUv } from "./uv.ts";
import { readYarn } from "./yarn.ts";

export const TOOL_READERS: Reader[] = [
  readBiome,
  readBlack,
  readCargo,
  readEslint,
  readGcc,
  readGo,
  readGradle,
  readMaven,
  readMypy,
  readNode,
  readNpm,
  readPip,
  readPnpm,
  readPrettier,
  readPullRequestCheck,
  readRuff,
  readSecurity,
  readTsc,
  readUv,
  readYarn,
];

/** Faults of the machine or the network. They count only when the step ended on them. */
export const ENVIRONMENT_READERS: Reader[] = [readNetworkFault, readCorruptCache, readExhaustion];

/**
 * What is blamed, with doubt, when no tool is known to have failed: a disk that filled up earlier in the step,
 * or a tool that runs others and says which of them failed, but seldom why.
 */
export const FALLBACK_READERS: Reader[] = [readExhaustion, readMavenGoal, readDocker];
