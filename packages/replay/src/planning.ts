import type { JobOverride } from "@regreen/config";
import { blockingGaps } from "./plan.ts";
import type { Plan, RunContext, SourceTree } from "./types.ts";

export interface PlanRequest {
  files: SourceTree;
  context: RunContext;
  overrides: Record<string, JobOverride>;
}

export interface JobRequest extends PlanRequest {
  /** The workflow's path. */
  definition: string;
  /** As the API shows it. */
  jobName: string;
  /** The job's log. It only fills in values that the API does not give. */
  log?: string;
}

/** GitHub's parser is slow to load, and a bare command does not need it. */
const loadGitHub = (): Promise<typeof import("./github/index.ts")> => import("./github/index.ts");

/** The plan for one job of a run. A workflow that cannot be read gives a plan with a `definition` gap. */
export async function planJob(request: JobRequest): Promise<Plan> {
  return (await loadGitHub()).planNamedJob(request);
}

/** Each check job and matrix leg that runs on a push or a pull request; the cheapest and most likely come first. */
export async function planAllJobs(request: PlanRequest): Promise<Plan[]> {
  const plans = await (await loadGitHub()).planEveryJob(request);
  return plans.filter(isCheckJob).sort((a, b) => rank(a) - rank(b));
}

function isCheckJob(plan: Plan): boolean {
  if (plan.steps.length === 0) return plan.gaps.some((gap) => gap.kind !== "deploy");
  return !plan.aggregatesOthers && plan.steps.some((step) => step.role === "check");
}

/** A rough cost in which a job that cannot be replayed is dearest. */
function rank(plan: Plan): number {
  const ownNode = process.versions.node.split(".")[0];
  const requests = plan.steps.flatMap(({ task }) => (task.kind === "tools" ? task.tools : []));
  const usesOwnNode =
    requests.every(({ tool }) => tool !== "node") || new RegExp(`\\b${ownNode}\\b`).test(plan.name);
  const costs: [boolean, number][] = [
    [blockingGaps(plan).length > 0, 1000],
    [plan.gaps.some((gap) => gap.step === undefined), 1000],
    [plan.steps.some((step) => step.role === "deploy"), 50],
    [/e2e|end.to.end|integration|browser|bench|fuzz|smoke|docs|coverage|size/i.test(plan.name), 40],
    [!/lint|format|type|check|test|unit|build|\bci\b/i.test(`${plan.key} ${plan.name}`), 20],
    [plan.services.length > 0, 10],
    [!/lint|format|type/i.test(plan.name), 4],
    [!usesOwnNode, 2],
  ];
  return costs.reduce((sum, [applies, cost]) => sum + (applies ? cost : 0), 0);
}
