import { type Environment, ModelOptions } from "@regreen/config";
import type { Redactor } from "@regreen/redact";
import { EndpointModel } from "./endpoint-model.ts";
import { type Endpoint, endpointFromEnvironment, namedEndpoint } from "./endpoints.ts";
import { FallbackModel } from "./fallback.ts";
import { embed } from "./servers/embeddings.ts";
import { Server } from "./servers/server.ts";
import type { Embedder, Model, ModelError, Models, Role } from "./types.ts";

/**
 * The model for each role; undefined when neither the settings nor the environment name one.
 * `onFallback` hears of each failure that the next endpoint in a list is asked to cover.
 */
export function connectModels(
  env: Environment,
  redactor: Redactor,
  options: ModelOptions = ModelOptions.parse({}),
  onFallback: (error: ModelError) => void = () => {},
): Models | undefined {
  // Roles share an endpoint's model, and so what has been learned about its server.
  const connected = new Map<string, EndpointModel>();
  const connect = (endpoint: Endpoint): EndpointModel => {
    const model = connected.get(endpoint.id) ?? new EndpointModel(new Server(endpoint, redactor, options));
    connected.set(endpoint.id, model);
    return model;
  };
  const modelFor = (role: Role): Model | undefined => {
    const models = endpointsFor(role, env, options).map(connect);
    return models.length > 1 ? new FallbackModel(models, onFallback) : models[0];
  };
  const [diagnose, repair, review] = [modelFor("diagnose"), modelFor("repair"), modelFor("review")];
  return diagnose && repair && review && { diagnose, repair, review };
}

function endpointsFor(role: Role, env: Environment, options: ModelOptions): Endpoint[] {
  const fromEnvironment = !options[role] && endpointFromEnvironment(env, "REGREEN_MODEL");
  if (fromEnvironment) return [fromEnvironment];
  const names =
    options[role] ??
    options.repair ??
    Object.keys(options.endpoints).filter((name) => name !== options.embeddings);
  return names.map((name) => namedEndpoint(env, options, name));
}

/** The embedding model for the repair memory; undefined when none is named. */
export function connectEmbedder(
  env: Environment,
  redactor: Redactor,
  options: ModelOptions = ModelOptions.parse({}),
): Embedder | undefined {
  const endpoint = options.embeddings
    ? namedEndpoint(env, options, options.embeddings)
    : endpointFromEnvironment(env, "REGREEN_EMBEDDINGS_MODEL");
  if (!endpoint) return undefined;
  const server = new Server(endpoint, redactor, options);
  return {
    name: endpoint.model,
    embed: (texts, signal) =>
      embed(
        server,
        texts.map((text) => redactor.text(text)),
        signal,
      ),
  };
}
