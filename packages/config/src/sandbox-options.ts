import { z } from "zod";

const RegistryUrl = z
  .url({ protocol: /^https?$/, error: "expected an http or https address" })
  .refine((url) => !URL.parse(url)?.username && !URL.parse(url)?.password, {
    error: "holds a credential; put that in an environment variable, and name it in tokenEnv",
  });

export const RegistryOptions = z
  .strictObject({
    url: RegistryUrl.describe("The registry's address. Commands reach it even on a private network."),
    type: z
      .enum(["npm", "pypi", "go", "cargo"])
      .optional()
      .describe("Makes it the default registry of these package managers. Without it, it is only reachable."),
    scope: z
      .string()
      .regex(/^@[\w.-]+$/, "a scope looks like @acme")
      .optional()
      .describe("With `type: npm`, the one scope that it serves."),
    tokenEnv: z
      .string()
      .regex(/^[A-Z_][A-Z\d_]*$/, "expected the name of an environment variable, such as REGISTRY_TOKEN")
      .optional()
      .describe(
        "The agent's environment variable that holds a token. It is added outside the sandbox, to GET and HEAD requests below `url`, and never for a fork.",
      ),
    username: z
      .string()
      .optional()
      .describe("Sends the token as this user's password, not as a bearer token."),
  })
  .refine((registry) => !registry.scope || registry.type === "npm", {
    path: ["scope"],
    error: "needs type: npm",
  })
  .refine((registry) => !registry.username || registry.tokenEnv, {
    path: ["username"],
    error: "needs tokenEnv",
  });
export type RegistryOptions = z.infer<typeof RegistryOptions>;

export const SandboxOptions = z.strictObject({
  commandMinutes: z.number().positive().max(1440).default(20).describe("Time for one command."),
  memoryMb: z.int().positive().default(4096).describe("Memory for all the processes of one checkout."),
  processes: z.int().positive().default(2048).describe("Processes and threads at once, for one checkout."),
  diskMb: z.int().positive().default(10_240).describe("Disk space for one checkout, with what it installs."),
  outputMb: z.number().positive().max(256).default(32).describe("Output of one command."),
  registries: z
    .array(RegistryOptions)
    .default([])
    .describe("Package registries, beside those that the host's npm, pip, Go and Cargo settings name."),
});
export type SandboxOptions = z.infer<typeof SandboxOptions>;
