import { applyOverride, withRemedies } from "../overrides.ts";
import { emptyPlan } from "../plan.ts";
import type { JobRequest, PlanRequest } from "../planning.ts";
import { showsMissingPackage } from "../registry-failures.ts";
import { remembering } from "../source-tree.ts";
import type { Plan } from "../types.ts";
import { planInstance } from "./job.ts";
import { type LoggedStep, loggedServerUrl, readLoggedSteps } from "./job-log.ts";
import { type JobInstance, listJobs, loadWorkflow } from "./jobs.ts";
import { DefinitionError, type Workflow } from "./workflow.ts";

const WORKFLOW_FILE = /^\.github\/workflows\/[^/]+\.ya?ml$/i;
/** GitHub cuts a job's name at this length, and ends it in dots. */
const MAX_NAME_LENGTH = 100;

export async function planNamedJob({ definition, jobName, log, ...given }: JobRequest): Promise<Plan> {
  const serverUrl = given.context.serverUrl ?? loggedServerUrl(log ?? "");
  const request = { ...given, files: remembering(given.files), context: { ...given.context, serverUrl } };
  const path = definition.replace(/@.*/, "");
  const plan = await orUnreadable(jobName, path, async () => {
    const workflow = await loadWorkflow(request.files, path);
    const named = matchName(await listJobs(workflow, { ...request, wantedName: jobName }), jobName);
    if (named.length === 0)
      throw new DefinitionError(workflow.errors[0]?.message ?? `${path} has no job named "${jobName}".`);
    const logged = log === undefined ? undefined : readLoggedSteps(log);
    const plans = await Promise.all(named.map((instance) => planInstance(instance, request.files, logged)));
    return chooseLeg(plans, named, logged);
  });
  const fromLog = log ? { packageMissingInCi: showsMissingPackage(log) } : {};
  return finish({ ...plan, ...fromLog, name: jobName }, request);
}

export async function planEveryJob(given: PlanRequest): Promise<Plan[]> {
  const request = { ...given, files: remembering(given.files) };
  const paths = (await request.files.list(".github/workflows")).filter((path) => WORKFLOW_FILE.test(path));
  const plans = (await Promise.all(paths.map((path) => planWorkflow(path, request)))).flat();
  return Promise.all(plans.map((plan) => finish(plan, request)));
}

async function planWorkflow(path: string, { files, context }: PlanRequest): Promise<Plan[]> {
  try {
    const workflow = await loadWorkflow(files, path);
    const events = new Set(
      [context.event, "pull_request", "push"].filter((name) => runsOnChanges(workflow, name)),
    );
    const gating: JobInstance[] = [];
    for (const event of events) {
      const listed = new Set(gating.map((instance) => instance.name));
      const instances = await listJobs(workflow, { files, context: { ...context, event } });
      gating.push(...instances.filter((instance) => instance.gates && !listed.has(instance.name)));
    }
    return await Promise.all(
      gating.map((instance) => orUnreadable(instance.name, path, () => planInstance(instance, files))),
    );
  } catch (error) {
    return [unreadable(path, path, error)];
  }
}

function runsOnChanges({ triggers }: Workflow, event: string): boolean {
  if (!/^(push|pull_request)$/.test(event) || !(event in triggers)) return false;
  const filters = triggers[event] ?? {};
  if (filters.types)
    return [filters.types].flat().some((type) => type === "opened" || type === "synchronize");
  return !filters.tags || Boolean(filters.branches ?? filters["branches-ignore"]);
}

function matchName(instances: JobInstance[], jobName: string): JobInstance[] {
  const cut = jobName.length >= MAX_NAME_LENGTH && /^(.*)\.\.\.\)?$/.exec(jobName)?.[1];
  const exact = instances.filter(({ name }) => name === jobName || (cut && name.startsWith(cut)));
  return exact.length > 0
    ? exact
    : instances.filter(({ namePattern }) => new RegExp(`^${namePattern}$`).test(jobName));
}

/** Among legs of one name, the one whose matrix values the log shows. */
function chooseLeg(plans: Plan[], instances: JobInstance[], logged: LoggedStep[] = []): Plan {
  const words = new Set(JSON.stringify(logged).split(/[^\w.-]+/));
  const valuesOf = (index: number): unknown[] =>
    Object.values(instances[index]?.foresight.contexts.matrix ?? {});
  const scores = plans.map((plan, index) => {
    const commands = plan.steps.filter((step) => logged.some(({ command }) => command === step.command));
    return commands.length + valuesOf(index).filter((value) => words.has(String(value))).length;
  });
  const [plan, ...tied] = plans.filter((_, index) => scores[index] === Math.max(...scores)) as [
    Plan,
    ...Plan[],
  ];
  if (tied.length === 0) return plan;
  const detail = `${tied.length + 1} jobs are named "${plan.name}", and the log does not tell which one failed.`;
  return { ...plan, gaps: [{ kind: "expression", detail }, ...plan.gaps] };
}

function unreadable(name: string, definition: string, error: unknown): Plan {
  const detail =
    error instanceof DefinitionError
      ? error.message
      : `${definition} cannot be planned: ${(error as Error).message}`;
  return { ...emptyPlan(name), definition, gaps: [{ kind: "definition", detail }] };
}

function orUnreadable(name: string, definition: string, plan: () => Promise<Plan>): Promise<Plan> {
  return plan().catch((error: unknown) => unreadable(name, definition, error));
}

async function finish(plan: Plan, { files, overrides }: PlanRequest): Promise<Plan> {
  const names = [plan.name, plan.key, plan.name.replace(/ \(.*\)$/, "")];
  const name = names.find((candidate) => candidate !== undefined && Object.hasOwn(overrides, candidate));
  return withRemedies(await applyOverride(plan, (name && overrides[name]) || {}, { files, directory: "" }));
}
