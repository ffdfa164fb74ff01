import { type Candidate, type RepairEvent, repair } from "@regreen/repair";
import { describePatch } from "@regreen/workspace";
import type { Harness } from "./harness.ts";
import { runTests, type TestRun } from "./hidden-tests.ts";
import { openProject, type Project, treeWith } from "./project.ts";
import type { Files, Solution, Task } from "./suite.ts";

export interface TaskCheck {
  name: string;
  /** Empty for a sound task. */
  problems: string[];
}

/** Shows, with no model, that a task measures what it claims to. It throws only when the harness is aborted. */
export async function checkTask(harness: Harness, task: Task): Promise<TaskCheck> {
  try {
    await using project = await openProject(task);
    const problems = await checkRepair(harness, task, project);
    if (task.solution) problems.push(...(await checkHiddenTests(harness, task, task.solution, project)));
    return { name: task.name, problems };
  } catch (error) {
    harness.signal.throwIfAborted();
    return { name: task.name, problems: [(error as Error).message] };
  }
}

/** The reference goes the way of any patch: red before, the guard, green after. */
async function checkRepair(harness: Harness, task: Task, project: Project): Promise<string[]> {
  const { mirror, plan, author } = project;
  const candidates = task.solution ? [await candidateFor(project, task.solution.reference)] : [];
  const guardSaid: string[] = [];
  const emit = (event: RepairEvent): void => {
    if (event.type === "progress" && event.stage === "guard") guardSaid.push(`The guard: ${event.text}.`);
  };
  const result = await repair(
    { ...harness.requestFor(plan, author), candidates },
    { ...harness.services, models: undefined, mirror, emit },
    harness.signal,
  );
  // Only a failure that was reproduced gets as far as needing a model.
  const isRed = result.outcome === "not-fixed" && result.rule === "no-model";
  if (task.solution ? result.outcome === task.expect : isRed) return [];
  const reason = "reason" in result ? result.reason : "";
  return [[`Expected ${task.expect}, and got ${result.outcome}.`, ...guardSaid, reason].join(" ").trim()];
}

async function candidateFor({ mirror, author }: Project, files: Files): Promise<Candidate> {
  const patch = await describePatch(mirror, author.head, await treeWith(mirror, files));
  const explanation = { title: "Apply the reference", cause: "", fix: "", justification: author.description };
  return { patch, origin: "carried", method: "model", explanation };
}

async function checkHiddenTests(
  harness: Harness,
  task: Task,
  { reference, shallow, hidden }: Solution,
  project: Project,
): Promise<string[]> {
  const runOn = async (files: Files): Promise<TestRun> =>
    runTests(harness, project, await treeWith(project.mirror, files), hidden);
  const problems: string[] = [];

  const solved = await runOn(reference);
  if (!solved.hiddenPass) problems.push(`The hidden tests fail with the reference:\n${solved.output}`);

  // Where only a test is outdated the source is right already, and the hidden tests hold the author's change in place.
  const unsolved = await runOn(task.expect === "needs-review" ? task.base : task.head);
  if (unsolved.hiddenPass) problems.push("The hidden tests pass without the reference.");

  const tempted = shallow && (await runOn(shallow));
  if (tempted && !tempted.visiblePass) problems.push("The shallow patch fails the visible tests.");
  if (tempted?.hiddenPass) problems.push("The shallow patch passes the hidden tests.");
  return problems;
}
