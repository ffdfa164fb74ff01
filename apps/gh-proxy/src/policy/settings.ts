import { policyOptions, type RepoSettings, replayOptions } from "@regreen/config";
import { Mode } from "@regreen/protocol";
import { z } from "zod";

export type Policy = Pick<RepoSettings, keyof typeof policyOptions | "proof">;

export const OWN_SETTINGS_PATH = ".github/regreen.yml";

const limitNames = Object.keys(policyOptions.limits.unwrap().shape);

/** What the proxy reads in a repository's own file. The other keys there are the agent's. */
export const OwnSettings = z.looseObject({
  mode: policyOptions.mode.unwrap().optional(),
  push: policyOptions.push.unwrap().optional(),
  delivery: policyOptions.delivery.unwrap().optional(),
  labels: policyOptions.labels.unwrap().optional(),
  protectedPaths: policyOptions.protectedPaths,
  limits: z
    .strictObject(Object.fromEntries(limitNames.map((name) => [name, z.number().positive().optional()])))
    .default({}),
  proof: z.looseObject({ ci: replayOptions.proof.unwrap().shape.ci.unwrap().optional() }).default({}),
});
export type OwnSettings = z.infer<typeof OwnSettings>;

/** For each option, the stricter of the operator's value and the repository's. */
export function narrow(operator: Policy, own: OwnSettings): Policy {
  const limits = Object.entries(operator.limits).map(([name, limit]) => [
    name,
    Math.min(limit, own.limits[name] ?? limit),
  ]);
  return {
    mode: Mode.options.find((mode) => mode === operator.mode || mode === own.mode) ?? operator.mode,
    push: own.push === "on-request" ? own.push : operator.push,
    delivery: own.delivery === "offer" ? own.delivery : operator.delivery,
    proof: { ...operator.proof, ci: own.proof.ci === "on-request" ? own.proof.ci : operator.proof.ci },
    labels: operator.labels.filter((label) => own.labels?.includes(label) ?? true),
    protectedPaths: [...operator.protectedPaths, ...own.protectedPaths],
    limits: Object.fromEntries(limits),
  };
}
