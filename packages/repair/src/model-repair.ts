import { realpath } from "node:fs/promises";
import { posix } from "node:path";
import { Conversation, type Model, ModelError, runToolLoop } from "@regreen/model";
import type { RepairContext } from "./context.ts";
import type { Target } from "./examine.ts";
import { prompt } from "./prompts.ts";
import type { Rejection } from "./proof/rejection.ts";
import type { Work } from "./recipe-repair.ts";
import { type ModelOutcome, SubmissionDesk } from "./submission-desk.ts";
import { describeTask } from "./task.ts";
import { runTool, searchTool } from "./tools/command-tools.ts";
import { finishTool, giveUpTool } from "./tools/ending-tools.ts";
import { editTool, readTool, writeTool } from "./tools/file-tools.ts";
import { WorktreeFiles } from "./tools/worktree-files.ts";

/** The model loop, in the first target's worktree. It ends in a proven fix, an answer, or a reason why neither. */
export async function repairByModel(
  context: RepairContext,
  model: Model,
  targets: [Target, ...Target[]],
  start: Work,
  lastRejection: Rejection | undefined,
): Promise<ModelOutcome> {
  const { services, request, budget, signal } = context;
  const [{ bench }] = targets;
  await bench.worktree.reset(start.tree);
  const files = new WorktreeFiles(
    await realpath(bench.worktree.dir),
    posix.join(bench.cell.innerRoot, "work"),
  );
  const desk = new SubmissionDesk(context, targets, files, new Set(await bench.worktree.untracked()));

  const conversation = new Conversation(request.transcript, services.redactor, (message) =>
    services.emit({ type: "message", message }),
  );
  if (conversation.messages.length === 0) conversation.append({ role: "system", content: prompt("repair") });
  conversation.append({ role: "user", content: await describeTask(context, targets, start, lastRejection) });
  context.progress("repair", `Asking ${model.name}`);
  const tools = [
    readTool(files),
    searchTool(bench),
    editTool(files),
    writeTool(files),
    runTool(bench),
    finishTool((input) => desk.submit(input)),
    giveUpTool((diagnosis) =>
      desk.withoutFix({ rule: "gave-up", reason: diagnosis || "The model found no honest fix." }),
    ),
  ];
  try {
    const end = await runToolLoop({
      model,
      conversation,
      tools,
      budget,
      signal,
      onPlainReply: (text) => desk.takeAnswer(text),
    });
    return "outcome" in end ? end.outcome : desk.withoutFix({ rule: end.stopped, reason: end.reason });
  } catch (error) {
    await desk.keepDraft();
    if (error instanceof ModelError) return { rule: `model-${error.kind}`, reason: error.message };
    throw error;
  }
}
