import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { SandboxOptions } from "@regreen/config";
import { selectSandbox } from "@regreen/workspace";
import { createStores, openReplay, type Plan, planJob, type SourceTree } from "../src/index.ts";

export type Files = Record<string, string>;

export const WORKFLOW = ".github/workflows/ci.yml";
export const PUSH = {
  repo: "acme/shop",
  event: "push",
  sha: "a".repeat(40),
  branch: "main",
  defaultBranch: "main",
};

export function treeOf(files: Files): SourceTree {
  return {
    read: async (path) => files[path],
    list: async (folder) => Object.keys(files).filter((path) => path.startsWith(folder)),
  };
}

/** A workflow with one Linux job, `ci`. JSON is YAML too. */
export function workflowOf(steps: object[], job = {}, top = {}) {
  return JSON.stringify(
    { on: "push", ...top, jobs: { ci: { "runs-on": "ubuntu-latest", ...job, steps } } },
    null,
    1,
  );
}

export function planOf(files: Files | string, request = {}) {
  const tree = treeOf(typeof files === "string" ? { [WORKFLOW]: files } : files);
  return planJob({
    files: tree,
    definition: WORKFLOW,
    jobName: "ci",
    context: PUSH,
    overrides: {},
    ...request,
  });
}

export async function writeFiles(dir: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(dir, path)), { recursive: true });
    await writeFile(join(dir, path), content);
  }
}

/** The real sandbox, an empty dependency cache, and toolchains that stay from one run to the next. */
export async function openBench(options = {}) {
  const dir = await mkdtemp(join(tmpdir(), "regreen-replay-"));
  const choice = await selectSandbox({
    dir: join(dir, "cells"),
    env: process.env,
    options: SandboxOptions.parse(options),
  });
  if (!choice.sandbox) throw new Error(choice.reason);
  const { sandbox } = choice;
  const job = await sandbox.openJob({
    trust: "trusted",
    fromFork: false,
    signal: new AbortController().signal,
  });
  job.sealNetwork();
  const { toolchains } = createStores({ dir: join(tmpdir(), "regreen-test-stores") });
  const stores = { ...createStores({ dir }), toolchains };
  return {
    dir,
    async open(plan: Plan, files: Files = {}, options = {}) {
      const cell = await job.openCell();
      const work = join(cell.root, "work");
      await writeFiles(work, files);
      return { replay: openReplay(plan, { cell, stores, ...options }), work };
    },
    async [Symbol.asyncDispose]() {
      await job[Symbol.asyncDispose]();
      await sandbox.close();
      await rm(dir, { recursive: true, force: true });
    },
  };
}
