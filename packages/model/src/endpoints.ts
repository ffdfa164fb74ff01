import {
  EndpointOptions,
  type Environment,
  type ModelOptions,
  readSecret,
  readUrl,
  requireSecret,
  SetupError,
} from "@regreen/config";

const OPENAI_URL = "https://api.openai.com/v1";

/** A model and its server, with every default filled in. */
export interface Endpoint extends Pick<EndpointOptions, "model" | "contextWindow" | "body" | "prices"> {
  /** Marks the messages that it writes. The address is no part of it, so a server may move. */
  id: string;
  api: "chat" | "responses";
  baseUrl: string;
  apiKey: string | undefined;
  /** Where the operator sets each thing, for error messages. */
  settings: { model: string; baseUrl: string; key: string };
}

/** The model that `variable` names, on the environment's server. */
export function endpointFromEnvironment(env: Environment, variable: string): Endpoint | undefined {
  const model = env[variable]?.trim();
  if (!model) return undefined;
  return resolve(env, variable, EndpointOptions.parse({ model }), {
    model: variable,
    baseUrl: "OPENAI_BASE_URL",
    key: "OPENAI_API_KEY",
  });
}

export function namedEndpoint(env: Environment, { endpoints }: ModelOptions, name: string): Endpoint {
  const path = `models.endpoints.${name}`;
  const options = endpoints[name];
  if (!options) throw new SetupError(`${path} is not set.`);
  return resolve(env, path, options, {
    model: `${path}.model`,
    baseUrl: `${path}.baseUrl`,
    key: options.keyVariable ?? (options.baseUrl ? `${path}.keyVariable` : "OPENAI_API_KEY"),
  });
}

function resolve(
  env: Environment,
  origin: string,
  options: EndpointOptions,
  settings: Endpoint["settings"],
): Endpoint {
  const { baseUrl, apiKey } = serverOf(env, options);
  if (!baseUrl && !apiKey)
    throw new SetupError(`${origin} is set, but neither OPENAI_BASE_URL nor OPENAI_API_KEY is.`);
  const url = new URL(baseUrl ?? OPENAI_URL);
  if (url.username || url.password)
    throw new SetupError(`${settings.baseUrl} holds a user name or password. Use ${settings.key} instead.`);
  if (apiKey && !/^[ -~]+$/.test(apiKey))
    throw new SetupError(`${settings.key} holds a line break or another character that no key has.`);
  const api = options.api ?? (baseUrl ? "chat" : "responses");
  return { ...options, id: `${origin} ${api} ${options.model}`, api, baseUrl: url.href, apiKey, settings };
}

/** An address and a key come from the same place, so that no server is sent another's key. */
function serverOf(
  env: Environment,
  { baseUrl, keyVariable }: EndpointOptions,
): { baseUrl: string | undefined; apiKey: string | undefined } {
  if (baseUrl || keyVariable) return { baseUrl, apiKey: keyVariable && requireSecret(env, keyVariable) };
  return {
    baseUrl: env.OPENAI_BASE_URL?.trim() ? readUrl(env, "OPENAI_BASE_URL", "") : undefined,
    apiKey: readSecret(env, "OPENAI_API_KEY"),
  };
}
