import { z } from "zod";

/** Set in the agent's environment when its IPC channel leads to the launcher. */
export const LAUNCHER_VARIABLE = "REGREEN_LAUNCHER";

const Text = z.string().regex(/^[^\0]*$/);
const Count = z.int().positive();

/** All that the agent can ask. It names no uid to run as: `cell` must be one that the launcher gave out. */
export const LauncherRequest = z.discriminatedUnion("op", [
  z.strictObject({ op: z.literal("open"), root: Text, forwarderPort: Count.max(65_535) }),
  z.strictObject({
    op: z.literal("run"),
    cell: Count,
    command: z.strictObject({ argv: z.array(Text).min(1), cwd: Text, env: z.record(Text, Text) }),
    limits: z.object({ processes: Count, diskMb: Count }),
    isService: z.boolean(),
  }),
  z.strictObject({ op: z.literal("kill"), call: Count }),
  z.strictObject({ op: z.literal("measure"), cell: Count }),
  z.strictObject({ op: z.literal("close"), cell: Count }),
]);
export type LauncherRequest = z.infer<typeof LauncherRequest>;
export type RunRequest = Extract<LauncherRequest, { op: "run" }>;

/** A call gets any number of outputs, and then one result (a uid, an exit code, a size) or one error. */
export type LauncherReply = { id: number } & ({ output: string } | { result: number } | { error: string });
