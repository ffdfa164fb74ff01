import { type Environment, readSecret, readUrl, SetupError } from "@regreen/config";
import type { Redactor } from "@regreen/redact";
import type { Model, Models } from "./types.ts";

/** The models that the environment names; undefined when it names none. */
export function connectModels(env: Environment, redactor: Redactor): Models | undefined {
  const name = env.REGREEN_MODEL?.trim();
  const apiKey = readSecret(env, "OPENAI_API_KEY");
  const baseUrl = env.OPENAI_BASE_URL ? readUrl(env, "OPENAI_BASE_URL", "") : undefined;
  if (!name) return undefined;
  if (!baseUrl && !apiKey)
    throw new SetupError("REGREEN_MODEL is set, but neither OPENAI_BASE_URL nor OPENAI_API_KEY is.");

  // The client is large, and a recipe never needs it.
  let loaded: Promise<Model> | undefined;
  const model: Model = {
    name,
    async complete(...request) {
      loaded ??= import("./chat-model.ts").then(
        ({ ChatModel }) => new ChatModel({ model: name, baseUrl, apiKey }, redactor),
      );
      return (await loaded).complete(...request);
    },
  };
  return { diagnose: model, repair: model, review: model };
}
