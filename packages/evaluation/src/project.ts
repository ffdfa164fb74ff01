import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { AuthorChange } from "@regreen/repair";
import { type Plan, planAllJobs, planCommand } from "@regreen/replay";
import { buildTree, Mirror } from "@regreen/workspace";
import type { Files, Task } from "./suite.ts";

/** The same for all tasks, so that it tells the model nothing. */
const BRANCH = "topic";

/** A task as a repository of two commits. Neither its name nor its solution is in them. */
export interface Project extends AsyncDisposable {
  mirror: Mirror;
  author: Required<AuthorChange>;
  plan: Plan;
}

export async function openProject(task: Task): Promise<Project> {
  await using parts = new AsyncDisposableStack();
  const scratch = parts.use(await mkdtempDisposable(join(tmpdir(), "regreen-")));
  const mirror = await Mirror.open(join(scratch.path, "mirror.git"));
  const [subject = ""] = task.description.split("\n");
  const base = await mirror.commit(await treeWith(mirror, task.base), [], "Start the project");
  const head = await mirror.commit(await treeWith(mirror, task.head), [base], subject);
  const author = { base, head, branch: BRANCH, description: task.description };
  const plan = task.run === undefined ? await workflowPlan(mirror, head) : planCommand(task.run);
  const owned = parts.move();
  return { mirror, author, plan, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}

/** A tree of the files, laid over `under` if that is given. */
export function treeWith(mirror: Mirror, files: Files, under = "--empty"): Promise<string> {
  const changes = Object.entries(files).map(([path, text]) => ({
    path,
    mode: "100644" as const,
    contentBase64: Buffer.from(text).toString("base64"),
  }));
  return buildTree(mirror, { base: under, files: changes });
}

async function workflowPlan(mirror: Mirror, sha: string): Promise<Plan> {
  const context = { repo: "acme/project", event: "push", sha, branch: BRANCH, defaultBranch: "main" };
  const [plan] = await planAllJobs({ files: mirror.files(sha), context, overrides: {} });
  if (!plan) throw new Error("The task has no command, and no workflow with a check job.");
  return plan;
}
