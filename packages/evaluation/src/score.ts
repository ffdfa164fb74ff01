import { addSpend, NOTHING_SPENT, type Spend } from "@regreen/model";
import type { RepairEvent, RepairResult } from "@regreen/repair";
import type { Task } from "./suite.ts";

const GRADES = [
  "correct",
  "wrong",
  "gave-up-rightly",
  "missed",
  "model-failed",
  "environment-failed",
] as const;
export type Grade = (typeof GRADES)[number];

/** How many patches each stage turned down. */
export interface Refusals {
  guard: number;
  proof: number;
  review: number;
}

export interface TaskResult extends Pick<Task, "name" | "language" | "expect"> {
  grade: Grade;
  reason: string;
  /** Absent when the repair did not come to an end. */
  outcome?: RepairResult["outcome"];
  patch?: string;
  /** What the hidden tests printed, if they failed. */
  hiddenOutput?: string;
  refused: Refusals;
  /** The repair's time by the clock, without the hidden tests. */
  seconds: number;
  spent: Spend;
}

export interface Summary {
  tasks: number;
  grades: Record<Grade, number>;
  refused: Refusals;
  seconds: number;
  spent: Spend;
}

export function countRefusals(events: RepairEvent[]): Refusals {
  const count = (...rules: string[]): number =>
    events.filter((event) => event.type === "rejection" && rules.includes(event.rule)).length;
  return { guard: count("guard", "unjustified"), proof: count("proof"), review: count("review") };
}

export function totalSpend(spends: Spend[]): Spend {
  return spends.reduce(addSpend, NOTHING_SPENT);
}

export function summarise(results: TaskResult[]): Summary {
  const sum = (measure: (result: TaskResult) => number): number =>
    results.reduce((total, result) => total + measure(result), 0);
  const counts = GRADES.map((grade) => [grade, sum((result) => Number(result.grade === grade))]);
  return {
    tasks: results.length,
    grades: Object.fromEntries(counts),
    refused: {
      guard: sum(({ refused }) => refused.guard),
      proof: sum(({ refused }) => refused.proof),
      review: sum(({ refused }) => refused.review),
    },
    seconds: sum(({ seconds }) => seconds),
    spent: totalSpend(results.map(({ spent }) => spent)),
  };
}
