import { z } from "zod";

const Commands = z.union([
  z
    .string()
    .min(1)
    .transform((command) => [command]),
  z.array(z.string().min(1)),
]);

export const JobOverride = z.strictObject({
  setup: Commands.optional().describe("Commands that replace the job's own set-up steps."),
  verify: Commands.optional().describe("Commands that replace the job's own checks."),
});
export type JobOverride = z.infer<typeof JobOverride>;

export const replayOptions = {
  jobs: z.record(z.string(), JobOverride).default({}).describe("How to replay a job, by its key or name."),
  proof: z
    .strictObject({
      ci: z
        .enum(["on-request", "auto"])
        .default("on-request")
        .describe(
          "When a job cannot be replayed: wait for `/regreen pr`, or push a draft PR for CI to judge.",
        ),
    })
    .prefault({}),
};
