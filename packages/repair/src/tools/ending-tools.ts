import { defineTool, type Tool, type ToolResult } from "@regreen/model";
import { z } from "zod";

const words = (description: string): z.ZodDefault<z.ZodString> =>
  z.string().default("").describe(description);

const FINISH_INPUT = {
  title: words("The commit's subject: imperative, at most 70 characters."),
  cause: words("For the author: why the check failed, in one to three sentences."),
  fix: words("For the author: what the patch changes, in one to three sentences."),
  justification: words(
    "Only if a test's expected value, input or snapshot changed: what in the author's change asks for that.",
  ),
  reply: words("Only if a person commented: your answer to them."),
};
export type FinishInput = Record<keyof typeof FINISH_INPUT, string>;

export function finishTool<Outcome>(
  submit: (input: FinishInput) => Promise<ToolResult<Outcome>>,
): Tool<Outcome> {
  const tool = defineTool({
    name: "finish",
    description:
      "Submits the checkout's changes. They are checked for honesty and proven on a fresh checkout; if that fails, you are told why.",
    input: FINISH_INPUT,
    run: submit,
  });
  // Asked for, but not insisted on: a good patch is not turned away for want of words.
  return { ...tool, parameters: { ...tool.parameters, required: ["title", "cause", "fix"] } };
}

export function giveUpTool<Outcome>(conclude: (diagnosis: string) => Outcome): Tool<Outcome> {
  return defineTool({
    name: "give_up",
    description: "Ends the work with no patch, when no honest one helps.",
    input: {
      reason: words("For the author: the cause, and what a person has to do or decide."),
      evidence: words("What you saw that shows it."),
    },
    run: async ({ reason, evidence }) => ({
      text: "Your diagnosis goes to the author.",
      outcome: conclude([reason, evidence].filter(Boolean).join("\n\n")),
    }),
  });
}
