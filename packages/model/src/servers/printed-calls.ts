import { z } from "zod";
import { parseJson, withoutThinking } from "../reply-text.ts";
import type { ToolDefinition } from "../types.ts";
import type { RawCall } from "./calls.ts";

const FENCE = /^```\w*\n(.*)```$/s;
const BETWEEN_CALLS = /<\/tool_call>\s*<tool_call>/;
const OUTER_TAGS = /^(?:<tool_call>|\[TOOL_CALLS\])|<\/tool_call>$/g;
/** Qwen3-Coder writes tags where others write JSON. */
const FUNCTION_TAG = /^<function=([\w-]+)>(.*)<\/function>$/s;
const PARAMETER_TAG = /\s*<parameter=([\w-]+)>\n?(.*?)\n?<\/parameter>\s*/gsy;

const Printed = z.object({
  name: z.string(),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});
const PrintedList = z.array(
  z.union([Printed, z.object({ function: Printed }).transform((call) => call.function)]),
);
const TextParameter = z.object({ type: z.literal("string") });

/**
 * The calls that a model wrote as text because its server did not parse them. They count only when they
 * are the whole reply and name offered tools, so that a call which is merely quoted never runs.
 */
export function printedCalls(content: string, tools: ToolDefinition[]): RawCall[] {
  const text = withoutThinking(content).replace(FENCE, "$1").trim().replace(OUTER_TAGS, "");
  const blocks = parseJson(text) === undefined ? text.split(BETWEEN_CALLS) : [text];
  const found = blocks.flatMap((block) => parseJson(block) ?? parseTags(block.trim(), tools));
  const calls = PrintedList.safeParse(found).data ?? [];
  if (!calls.every((call) => tools.some(({ name }) => name === call.name))) return [];
  return calls.map((call) => ({
    function: { name: call.name, arguments: call.arguments ?? call.parameters },
  }));
}

function parseTags(block: string, tools: ToolDefinition[]): z.infer<typeof Printed> | undefined {
  const [, name, inside = ""] = FUNCTION_TAG.exec(block) ?? [];
  const tool = tools.find((offered) => offered.name === name);
  if (!tool || inside.replace(PARAMETER_TAG, "").trim() !== "") return undefined;
  const shapes = (tool.parameters.properties ?? {}) as Record<string, unknown>;
  const entries = [...inside.matchAll(PARAMETER_TAG)].map(([, key = "", value = ""]) => {
    const isText = TextParameter.safeParse(shapes[key]).success;
    return [key, isText ? value : (parseJson(value) ?? value)];
  });
  return { name: tool.name, arguments: Object.fromEntries(entries) };
}
