import { join } from "node:path";
import {
  openReplay,
  type Plan,
  type Replay,
  type ReplayResult,
  type RunOptions,
  type StepVerdict,
} from "@regreen/replay";
import { type Cell, Worktree } from "@regreen/workspace";
import type { RepairContext } from "./context.ts";
import type { Stage } from "./types.ts";

/** A fresh worktree in a cell of its own, with one job ready to replay. */
export interface Workbench extends AsyncDisposable {
  cell: Cell;
  worktree: Worktree;
  replay: Replay;
  run(stage: Stage, options?: RunOptions): Promise<ReplayResult>;
  rerun(stage: Stage, index: number): Promise<StepVerdict>;
}

export async function openWorkbench(
  context: RepairContext,
  plan: Plan,
  commit: string,
  { saveCache = false }: { saveCache?: boolean } = {},
): Promise<Workbench> {
  const { mirror, stores, local, emit } = context.services;
  await using parts = new AsyncDisposableStack();
  const cell = parts.use(await (await context.job()).openCell());
  const worktree = parts.use(await Worktree.create(mirror, commit, join(cell.root, "work"), plan));
  await local?.copyInto(worktree.dir);
  const { cacheScope } = context.request;
  const replay = parts.use(
    openReplay(plan, {
      cell,
      stores,
      cacheScope,
      saveCache,
      inherit: local?.inherit,
      signal: context.signal,
    }),
  );
  const owned = parts.move();
  const announce = (stage: Stage, { report: _, tests: __, ...verdict }: StepVerdict): void =>
    emit({ type: "step", stage, verdict });
  return {
    cell,
    worktree,
    replay,
    async run(stage, options) {
      const result = await replay.run({ ...options, onStep: (verdict) => announce(stage, verdict) });
      context.signal.throwIfAborted();
      return result;
    },
    async rerun(stage, index) {
      const verdict = await replay.rerun(index);
      announce(stage, verdict);
      return verdict;
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
