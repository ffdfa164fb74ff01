import { z } from "zod";

export const SandboxOptions = z.strictObject({
  commandMinutes: z.number().positive().default(20).describe("Time for one command."),
});
export type SandboxOptions = z.infer<typeof SandboxOptions>;
