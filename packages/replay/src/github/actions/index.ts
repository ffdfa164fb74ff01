import type { SourceTree, Template, Templates } from "../../types.ts";
import type { LoggedStep } from "../job-log.ts";
import { type GitHubContext, gap, type KnownAction, type Piece } from "./action.ts";
import { downloadArtifact, uploadArtifact } from "./artifacts.ts";
import { setupBun } from "./bun.ts";
import { cache } from "./cache.ts";
import { changedFiles } from "./changed-files.ts";
import { checkout } from "./checkout.ts";
import { containers } from "./containers.ts";
import { setupDeno } from "./deno.ts";
import { deploy } from "./deploy.ts";
import { githubScript } from "./github-script.ts";
import { setupGo } from "./go.ts";
import * as installers from "./installers.ts";
import { setupGradle, setupJava } from "./java.ts";
import * as linters from "./linters.ts";
import { npmInstall, setupNode } from "./node.ts";
import { pathsFilter } from "./paths-filter.ts";
import { setupPnpm, setupPnpmAndRuntime } from "./pnpm.ts";
import { installHatch, installPoetry, setupPdm, setupPython } from "./python.ts";
import { reporting } from "./reporting.ts";
import { retry } from "./retry.ts";
import { cargo, setupRust } from "./rust.ts";
import { setupUv } from "./uv.ts";

/** The first that matches is used. `deploy` goes by words in the name, so it comes last. */
const KNOWN_ACTIONS: KnownAction[] = [
  checkout,
  cache,
  uploadArtifact,
  downloadArtifact,
  pathsFilter,
  changedFiles,
  reporting,
  containers,
  githubScript,
  retry,
  setupNode,
  npmInstall,
  setupPnpm,
  setupPnpmAndRuntime,
  setupBun,
  setupDeno,
  setupPython,
  setupUv,
  installPoetry,
  installHatch,
  setupPdm,
  setupGo,
  setupJava,
  setupGradle,
  setupRust,
  cargo,
  ...Object.values(installers),
  ...Object.values(linters),
  deploy,
];

interface Surroundings {
  files: SourceTree;
  github: GitHubContext;
  logged: LoggedStep[];
  textOf(input?: Template): string;
  pathOf(input?: Template): string;
}

/** The plan steps that stand in for an action of another repository. Its own code never runs. */
export async function planAction(
  uses: string,
  inputs: Templates,
  { files, github, logged, textOf, pathOf }: Surroundings,
): Promise<Piece[]> {
  const [name = "", ref = ""] = uses.toLowerCase().split("@");
  const known = KNOWN_ACTIONS.find((action) => action.names.test(name));
  if (!known) return [gap("action", `Regreen does not know the action ${name}.`)];
  const input = (wanted: string): Template | undefined =>
    Object.entries(inputs).find(([key]) => key.toLowerCase() === wanted.toLowerCase())?.[1];
  const given = Object.keys(inputs).map((key) => key.toLowerCase());
  return known.plan({
    name,
    ref,
    files,
    github,
    given,
    input,
    text: (wanted) => textOf(input(wanted)),
    path: (wanted) => pathOf(input(wanted)),
    loggedCommit: (repository, wanted) =>
      logged.find((step) => step.with.repository === repository && (step.with.ref ?? "") === wanted)?.commit,
  });
}
