import { BudgetOptions } from "@regreen/config";
import { describe, expect, test } from "vitest";
import { describeSpend, NOTHING_SPENT, overBudget } from "../src/index.ts";
import { type Answer, call, connect, DONE, reply, SECRET, say, serve, use, work } from "./servers.ts";

const run = async (script: (Answer | "hang")[], options = {}) =>
  work(connect([await serve(script)]), options);
const stopped = (kind: string, reason: string) => ({
  stopped: kind,
  reason: expect.stringContaining(reason),
});

describe("the loop", () => {
  test("answers mistakes, masks results, and runs nothing after the outcome", async () => {
    const calls = [
      call("rm"),
      call("read", { path: 1 }),
      call("read", { path: SECRET, size: null }),
      call("finish"),
      call("read", { path: "late" }),
    ];
    const { end, messages, spent } = await run([reply({ tool_calls: calls })]);
    expect(end).toEqual(DONE);
    expect(
      messages
        .slice(3)
        .map(({ content }) => content)
        .join("|"),
    ).toMatch(/no such tool.*\|Error: Wrong arguments.*\|text of \[redacted\]\|\|Not run/s);
    expect(spent).toMatchObject({ modelCalls: 1, toolCalls: 4, inputTokens: 100, outputTokens: 10, cost: 0 });
    expect(spent.seconds).toBeGreaterThan(0);
  });

  test("a claim of success is no outcome", async () => {
    expect((await run([say("Fixed!")])).end).toEqual(stopped("model-stopped", "without using a tool"));
  });

  test("a failing call that is repeated gets a warning, then ends the work", async () => {
    const { end, messages, read } = await run([use("read", { path: "missing" })]);
    expect([end, read.length]).toEqual([stopped("model-stopped", "same call 5 times"), 5]);
    expect(messages.filter(({ content }) => content?.includes("Do something else"))).toHaveLength(3);
  });

  test("going round in a circle counts as repeating; trying new things in between does not", async () => {
    const rounds = (path: (round: number) => string) => [
      ...Array.from({ length: 6 }, (_, round) => [
        use("read", { path: path(round) }),
        use("read", { path: "missing" }),
      ]).flat(),
      use("finish"),
    ];
    expect((await run(rounds(() => "same"))).end).toEqual(stopped("model-stopped", "same call"));
    expect((await run(rounds((round) => `file${round}`))).end).toEqual(DONE);
  });

  test("stops at its tool calls, even within one reply", async () => {
    const calls = ["a", "b", "c"].map((path) => call("read", { path }));
    const { end, read } = await run([reply({ tool_calls: calls })], { allowance: { maxCalls: 2 } });
    expect([end, read.length]).toEqual([stopped("budget", "repair.maxCalls"), 2]);
  });

  test("stops when its time is up, even while the model is silent", async () => {
    expect((await run(["hang"], { allowance: { minutes: 0.0005 } })).end).toEqual(
      stopped("budget", "repair.minutes"),
    );
  });

  test("does not call the model once a wider budget is used up", async () => {
    const { end, spent } = await run([use("finish")], { allowance: { check: () => "The day's is gone." } });
    expect([end, spent]).toEqual([stopped("budget", "The day's"), NOTHING_SPENT]);
  });
});

describe("budgets", () => {
  const budgets = BudgetOptions.parse({ session: { money: 2 } });
  const nothing = { session: NOTHING_SPENT, repoToday: NOTHING_SPENT, overallToday: NOTHING_SPENT };

  test.each([
    ["session", { cost: 2 }, "budgets.session.money"],
    ["session", { inputTokens: 14_000_000, outputTokens: 1_000_000 }, "budgets.session.tokens"],
    ["repoToday", { seconds: 600 * 60 }, "budgets.repoPerDay.minutes"],
    ["overallToday", { toolCalls: 8000 }, "budgets.overallPerDay.toolCalls"],
    ["session", { cost: 1.99, seconds: 5399 }, undefined],
  ])("%s at %j reaches %s", (total, spend, setting) => {
    const reason = overBudget(budgets, { ...nothing, [total]: { ...NOTHING_SPENT, ...spend } });
    expect(reason?.match(/\((.*)\)/)?.[1]).toBe(setting);
  });

  test("what was spent is one phrase", () => {
    const spend = {
      modelCalls: 1,
      toolCalls: 9,
      inputTokens: 50_000,
      outputTokens: 2000,
      cost: 0.081,
      seconds: 40.2,
    };
    expect(describeSpend(spend)).toBe("1 model call, 9 tool calls, 52K tokens, 41 s, cost 0.08");
    expect(describeSpend({ ...spend, toolCalls: 0, cost: 0, seconds: 600 })).toBe(
      "1 model call, 52K tokens, 10 min",
    );
    expect(describeSpend(NOTHING_SPENT)).toBe("no model calls");
  });
});
