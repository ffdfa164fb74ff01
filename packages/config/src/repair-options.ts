import { z } from "zod";

export const RepairOptions = z.strictObject({
  maxCalls: z.int().positive().default(100).describe("Tool calls that the model may make in one repair."),
  minutes: z.number().positive().default(30).describe("Time that the model may take for one repair."),
  rerunPauseSeconds: z
    .number()
    .min(0)
    .default(60)
    .describe("The wait before a rerun for a network or runner fault."),
  massFailure: z
    .int()
    .positive()
    .default(20)
    .describe("More failed tests than this are reported, not repaired."),
});
export type RepairOptions = z.infer<typeof RepairOptions>;
