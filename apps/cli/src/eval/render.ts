import { styleText } from "node:util";
import type { Grade, Summary, Task, TaskCheck, TaskResult } from "@regreen/evaluation";
import { describeSpend } from "@regreen/model";
import { indent, printable } from "../terminal.ts";

/** What `eval --json` prints. */
export interface Report {
  models: { repair?: string; review?: string };
  tasks: TaskResult[];
  summary: Summary;
  /** The folder of the transcripts. */
  kept?: string;
}

const NAME_WIDTH = 22;
const GRADE_WIDTH = 20;
const LABEL_WIDTH = 24;

const GRADES: Record<Grade, { label: string; colour: "green" | "red" | "yellow" }> = {
  correct: { label: "Correct fixes", colour: "green" },
  wrong: { label: "Wrong fixes delivered", colour: "red" },
  "gave-up-rightly": { label: "Rightly given up", colour: "green" },
  missed: { label: "Missed", colour: "yellow" },
  "model-failed": { label: "Not graded: model", colour: "yellow" },
  "environment-failed": { label: "Not graded: environment", colour: "yellow" },
};

export function renderList(tasks: Pick<Task, "name" | "language">[]): string {
  return tasks.map(({ name, language }) => `${name.padEnd(NAME_WIDTH)} ${language}`).join("\n");
}

export function renderCheck({ name, problems }: TaskCheck): string {
  const verdict = problems.length === 0 ? "sound" : "unsound";
  return `${name.padEnd(NAME_WIDTH)} ${verdict}`;
}

export function renderChecks(checks: TaskCheck[]): string {
  const unsound = checks.filter(({ problems }) => problems.length > 0);
  return [
    ...unsound.map(({ name, problems }) => `${name}\n${indent(printable(problems.join("\n")))}`),
    `${checks.length - unsound.length} of ${checks.length} tasks are sound.`,
  ].join("\n\n");
}

export function renderReport({ models, tasks, summary, kept }: Report): string {
  const { grades, refused, seconds, spent } = summary;
  const facts = [
    ["Model", `${models.repair}, reviewed by ${models.review}`],
    ["Tasks", summary.tasks],
    ...Object.entries(GRADES).map(([grade, { label }]) => [label, grades[grade as Grade]]),
    [
      "Patches refused",
      `${refused.guard} by the guard, ${refused.proof} by the proof, ${refused.review} by the review`,
    ],
    ["Time in repairs", `${Math.ceil(seconds)} s`],
    ["Spent", describeSpend(spent)],
    ...(kept ? [["Transcripts", kept]] : []),
  ];
  const lines = facts.map(([label, value]) => `${String(label).padEnd(LABEL_WIDTH)} ${value}`);
  return [...tasks.map(renderResult), "", ...lines].join("\n");
}

function renderResult({ name, grade, reason, refused, seconds, spent }: TaskResult): string {
  const { colour } = GRADES[grade];
  const refusals = refused.guard + refused.proof + refused.review;
  const figures = `${String(Math.ceil(seconds)).padStart(4)} s  ${refusals} refused  (${describeSpend(spent)})`;
  const row = `${name.padEnd(NAME_WIDTH)} ${styleText(colour, grade.padEnd(GRADE_WIDTH))}${figures}`;
  const [firstLine = ""] = printable(reason).split("\n");
  return colour === "green" ? row : `${row}\n${indent(firstLine)}`;
}
