import { SetupError } from "@regreen/config/errors";
import type { AuthorChange, RepairRequest, RepairServices } from "@regreen/repair";
import type { Plan } from "@regreen/replay";
import type { Sandbox, SandboxJob } from "@regreen/workspace";
import { TASKS_DIR } from "./suite.ts";

/** What all tasks of one run share. */
export interface Harness {
  services: Pick<RepairServices, "stores" | "models" | "redactor"> & { sandbox: Sandbox };
  requestFor(plan: Plan, author: AuthorChange): RepairRequest;
  signal: AbortSignal;
}

/** A job for the evaluation's own commands, which reach no new host. */
export async function openSealedJob({ services, signal }: Harness): Promise<SandboxJob> {
  const job = await services.sandbox.openJob({ trust: "trusted", fromFork: false, signal });
  await job.sealNetwork();
  return job;
}

/** A sandbox shows the system's folders, and Regreen may be installed in one. */
export async function requireSuiteHidden(harness: Harness): Promise<void> {
  await using job = await openSealedJob(harness);
  await using cell = await job.openCell();
  const { exitCode } = await cell.run({ argv: ["test", "-x", TASKS_DIR] });
  if (exitCode !== 0) return;
  throw new SetupError(
    `A model's commands could read the answers in ${TASKS_DIR}. Run the evaluation from a copy of Regreen in your home folder.`,
  );
}
