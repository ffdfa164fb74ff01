import { join } from "node:path";
import { openReplay } from "@regreen/replay";
import { Worktree } from "@regreen/workspace";
import { type Harness, openSealedJob } from "./harness.ts";
import { type Project, treeWith } from "./project.ts";
import type { HiddenTests } from "./suite.ts";

const TIMEOUT_MS = 5 * 60_000;

export interface TestRun {
  visiblePass: boolean;
  hiddenPass: boolean;
  /** What the hidden tests printed. */
  output: string;
}

/** Replays the job on a tree, in a fresh cell, and then runs the hidden tests with the job's toolchain. */
export async function runTests(
  harness: Harness,
  { mirror, plan }: Project,
  tree: string,
  hidden: HiddenTests,
): Promise<TestRun> {
  const commit = await mirror.commit(await treeWith(mirror, hidden.files, tree), [], "Add the hidden tests");
  await using job = await openSealedJob(harness);
  await using cell = await job.openCell();
  await using _worktree = await Worktree.create(mirror, commit, join(cell.root, "work"));
  await using replay = openReplay(plan, { cell, stores: harness.services.stores });
  const { steps } = await replay.run();
  const broken = steps.find(({ status }) => status === "environment");
  if (broken) throw new Error(`Regreen's own environment failed at "${broken.name}": ${broken.reason}`);

  // The hidden tests have their own command, so that no patch to the project's scripts can leave them out.
  const { exitCode, output } = await replay.shell(hidden.command, { timeoutMs: TIMEOUT_MS });
  harness.signal.throwIfAborted();
  return {
    visiblePass: steps.every(({ status }) => status !== "failed"),
    hiddenPass: exitCode === 0,
    output,
  };
}
