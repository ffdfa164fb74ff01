import type { Job, Run } from "../records.ts";
import { endJob, endRun, overall, queueJob } from "../runs.ts";
import type { RepoState } from "../world.ts";
import { eventContext, githubValues, secretsOf } from "./contexts.ts";
import { executeJob } from "./execute-job.ts";
import { holds, interpolate, resolveValue, type Scope } from "./expressions.ts";
import { expandMatrix, type Leg } from "./matrix.ts";
import type { JobDefinition, Workflow } from "./workflow.ts";

const PARALLEL_LEGS = 4;

interface Execution {
  repo: RepoState;
  run: Run;
  workflow: Workflow;
}

/** Runs the jobs that the run's current attempt does not hold yet, each after those that it needs. */
export async function executeRun(repo: RepoState, run: Run, workflow: Workflow): Promise<void> {
  const started = new Map<string, Promise<void>>();
  const start = (key: string): Promise<void> => {
    const definition = workflow.jobs[key] as JobDefinition;
    const execute = (): Promise<void> => executeLegs({ repo, run, workflow }, key, definition);
    if (!started.has(key)) started.set(key, Promise.all(definition.needs.map(start)).then(execute));
    return started.get(key) as Promise<void>;
  };
  const results = await Promise.allSettled(Object.keys(workflow.jobs).map(start));
  if (repo.world.work.signal.aborted) return;
  const fault = results.find((result) => result.status === "rejected");
  endRun(repo, run, fault ? "failure" : undefined);
  if (fault)
    throw new Error(`The simulator could not run ${run.path}: ${fault.reason}`, { cause: fault.reason });
}

async function executeLegs(execution: Execution, key: string, definition: JobDefinition): Promise<void> {
  const { repo, run } = execution;
  const { needs, strategy } = definition;
  const scope = jobScope(execution, key, needs);
  const kept = run.jobs.filter((job) => job.key === key);
  const isKept = (name: string): boolean => kept.some((job) => job.name === name);
  if (!holds(definition.if, scope)) {
    const name = definition.name ?? key;
    if (!isKept(name)) endJob(repo, run, queueJob(repo, run, { name, key, needs, labels: [] }), "skipped");
    return;
  }

  const legs = strategy.matrix
    ? expandMatrix(resolveValue(strategy.matrix, scope))
    : [{ values: {}, shown: [] }];
  const waiting = legs.flatMap((leg) => {
    const legScope = { contexts: { ...scope.contexts, matrix: leg.values }, status: "success" };
    const name = displayName(definition.name ?? key, leg, legScope);
    const labels = definition["runs-on"].map((label) => interpolate(label, legScope));
    return isKept(name) ? [] : [{ job: queueJob(repo, run, { name, key, needs, labels }), scope: legScope }];
  });

  let failed: Job | undefined;
  const takeLegs = async (): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      if (failed && strategy["fail-fast"] !== false) cancelFor(failed, execution, next.job);
      else await executeJob({ ...execution, definition, ...next });
      if (next.job.conclusion === "failure") failed ??= next.job;
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_LEGS }, takeLegs));
}

function cancelFor(failed: Job, { repo, run }: Execution, job: Job): void {
  job.annotations.push({
    message: `The strategy configuration was canceled because "${failed.name}" failed`,
  });
  endJob(repo, run, job, "cancelled");
}

/** A name that holds no expression gets the leg's values in brackets. */
function displayName(name: string, { shown }: Leg, scope: Scope): string {
  if (name.includes("${{")) return interpolate(name, scope);
  return shown.length > 0 ? `${name} (${shown.join(", ")})` : name;
}

function jobScope({ repo, run }: Execution, key: string, needs: string[]): Scope {
  const needed = needs.map((need) => {
    const jobs = run.jobs.filter((job) => job.key === need);
    return [
      need,
      { result: overall(jobs), outputs: Object.assign({}, ...jobs.map((job) => job.outputs)) },
    ] as const;
  });
  const results = needed.map(([, { result }]) => result);
  const status = results.includes("failure")
    ? "failure"
    : (results.find((result) => result !== "success") ?? "success");
  const secrets = secretsOf(repo, run);
  const github = {
    ...githubValues(repo, run),
    job: key,
    token: secrets.GITHUB_TOKEN,
    event: eventContext(repo, run),
  };
  return { status, contexts: { github, secrets, needs: Object.fromEntries(needed) } };
}
