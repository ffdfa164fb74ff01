import type { BudgetOptions, Limits } from "@regreen/config";

export interface Spend {
  modelCalls: number;
  toolCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** Money, for the endpoints that have prices. */
  cost: number;
  /** Time in model calls and tool calls. */
  seconds: number;
}

export const NOTHING_SPENT: Spend = {
  modelCalls: 0,
  toolCalls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cost: 0,
  seconds: 0,
};

export function addSpend(left: Spend, right: Spend): Spend {
  const keys = Object.keys(NOTHING_SPENT) as (keyof Spend)[];
  return Object.fromEntries(keys.map((key) => [key, left[key] + right[key]])) as unknown as Spend;
}

export interface SpendTotals {
  session: Spend;
  repoToday: Spend;
  overallToday: Spend;
}

const SCOPES = [
  { setting: "session", total: "session", label: "This session's budget" },
  { setting: "repoPerDay", total: "repoToday", label: "Today's budget for this repository" },
  { setting: "overallPerDay", total: "overallToday", label: "Today's budget for all repositories" },
] as const;

const MEASURES: { limit: keyof Limits; unit: string; used: (spend: Spend) => number }[] = [
  { limit: "money", unit: "in money", used: (spend) => spend.cost },
  { limit: "tokens", unit: "tokens", used: tokensOf },
  { limit: "toolCalls", unit: "tool calls", used: (spend) => spend.toolCalls },
  { limit: "minutes", unit: "minutes", used: (spend) => spend.seconds / 60 },
];

/** The first budget that is used up, with its setting; undefined while all have room. */
export function overBudget(budgets: BudgetOptions, totals: SpendTotals): string | undefined {
  for (const { setting, total, label } of SCOPES) {
    for (const { limit, unit, used } of MEASURES) {
      const allowed = budgets[setting][limit];
      if (used(totals[total]) < allowed) continue;
      return `${label}, ${allowed.toLocaleString("en")} ${unit}, is used up (budgets.${setting}.${limit}).`;
    }
  }
  return undefined;
}

/** Such as "4 model calls, 9 tool calls, 52K tokens, 41 s, cost 0.08". */
export function describeSpend(spend: Spend): string {
  if (spend.modelCalls === 0) return "no model calls";
  const parts = [counted(spend.modelCalls, "model call")];
  if (spend.toolCalls > 0) parts.push(counted(spend.toolCalls, "tool call"));
  parts.push(`${tokensOf(spend).toLocaleString("en", { notation: "compact" })} tokens`);
  parts.push(spend.seconds < 90 ? `${Math.ceil(spend.seconds)} s` : `${Math.round(spend.seconds / 60)} min`);
  if (spend.cost > 0) parts.push(spend.cost < 0.01 ? "cost under 0.01" : `cost ${spend.cost.toFixed(2)}`);
  return parts.join(", ");
}

function tokensOf(spend: Spend): number {
  return spend.inputTokens + spend.outputTokens;
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
