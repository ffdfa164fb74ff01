import type { ZodType } from "zod";
import type { Preparation } from "../recipe.ts";

/** A constraint that gave way to the author's upgrade. */
export interface Move {
  name: string;
  from: string;
  to: string;
}

export interface Resolution extends Omit<Preparation, "explanation"> {
  moves: Move[];
}

export const NOT_PLAIN =
  "the conflict is not between one of the author's upgrades and a constraint that can be raised";

/** A package manager's JSON. It comes out of the sandbox, so it may be anything. */
export function parseAnswer<Answer>(schema: ZodType<Answer>, output: string): Answer | undefined {
  try {
    return schema.parse(JSON.parse(output));
  } catch {
    return undefined;
  }
}
