import { z } from "zod";
import type { ToolDefinition } from "./types.ts";

/** Text for the model; with `outcome`, the loop ends. */
export interface ToolResult<Outcome> {
  text: string;
  outcome?: Outcome;
  /** The call did not do what it was meant to, so repeating it is cut short sooner. */
  failed?: boolean;
}

export interface Tool<Outcome> extends ToolDefinition {
  invoke(argumentText: string): Promise<ToolResult<Outcome>>;
}

/** A mistake that the model can mend. It becomes the call's result. */
export class ToolMistake extends Error {}

interface ToolSpec<Shape extends z.ZodRawShape, Outcome> {
  name: string;
  description: string;
  input: Shape;
  /** Other names that models are used to for an argument. They are taken, and not advertised. */
  aliases?: Record<string, keyof Shape & string>;
  run(input: z.output<z.ZodObject<Shape>>): Promise<string | ToolResult<Outcome>>;
}

export function defineTool<Shape extends z.ZodRawShape, Outcome = never>(
  spec: ToolSpec<Shape, Outcome>,
): Tool<Outcome> {
  const schema = z.object(spec.input);
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, { io: "input" });
  return {
    name: spec.name,
    description: spec.description,
    parameters,
    async invoke(argumentText) {
      try {
        const input = schema.safeParse(renamed(parseArguments(argumentText), spec.aliases));
        if (!input.success)
          throw new ToolMistake(`Wrong arguments for ${spec.name}.\n${z.prettifyError(input.error)}`);
        const result = await spec.run(input.data);
        return typeof result === "string" ? { text: result } : result;
      } catch (error) {
        if (error instanceof ToolMistake) return { text: `Error: ${error.message}`, failed: true };
        throw error;
      }
    },
  };
}

function parseArguments(text: string): unknown {
  try {
    // Models fill optional fields with null.
    return JSON.parse(text.trim() || "{}", (_, value) => value ?? undefined);
  } catch (error) {
    throw new ToolMistake(`The arguments are not valid JSON: ${(error as Error).message}`);
  }
}

function renamed(input: unknown, aliases: Record<string, string> = {}): unknown {
  if (typeof input !== "object" || input === null) return input;
  const aliased = Object.entries(input).flatMap(([name, value]) =>
    Object.hasOwn(aliases, name) ? [[aliases[name], value]] : [],
  );
  return { ...Object.fromEntries(aliased), ...input };
}
