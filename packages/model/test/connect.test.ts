import { ModelOptions, parseConfig } from "@regreen/config";
import { expect, onTestFinished, test, vi } from "vitest";
import { endpointFromEnvironment } from "../src/endpoints.ts";
import { connectEmbedder, connectModels } from "../src/index.ts";
import { failure, type Json, never, redactor, SECRET, say, serve, task } from "./servers.ts";

const settings = (models: string) => parseConfig(`repos: { acme/shop: }\nmodels: ${models}`).models;

test("with no model named there is none", () => {
  expect(connectModels({ OPENAI_API_KEY: "key" }, redactor)).toBeUndefined();
  expect(connectEmbedder({ OPENAI_API_KEY: "key", REGREEN_MODEL: "m" }, redactor)).toBeUndefined();
});

test("a base URL gets a plain chat request, and nothing from the process's environment", async () => {
  for (const name of ["OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_CUSTOM_HEADERS"])
    vi.stubEnv(name, "x-a: stray");
  onTestFinished(() => void vi.unstubAllEnvs());
  const server = await serve([say("Hello")]);
  await connectModels({ REGREEN_MODEL: "m", OPENAI_BASE_URL: `${server.url}/` }, redactor)?.review.complete(
    task,
    [],
    never,
  );
  const [request] = server.requests;
  expect([request?.path, request?.body]).toEqual(["/v1/chat/completions", { model: "m", messages: task }]);
  expect(JSON.stringify(request?.headers)).not.toMatch(/stray|authorization/);
});

test("OpenAI itself is spoken to with Responses", () => {
  expect(endpointFromEnvironment({ REGREEN_MODEL: "m", OPENAI_API_KEY: "key" }, "REGREEN_MODEL")?.api).toBe(
    "responses",
  );
});

test("each role has its endpoint, and each endpoint only its own key", async () => {
  const { url, requests } = await serve([say("Hello")]);
  const options = settings(`
  endpoints:
    hosted: { model: big, baseUrl: "${url}", keyVariable: HOSTED_KEY }
    local: { model: small, baseUrl: "${url}" }
  repair: [hosted, local]
  review: [local]`);
  const env = { REGREEN_MODEL: "usual", OPENAI_BASE_URL: url, OPENAI_API_KEY: "one", HOSTED_KEY: "two" };
  for (const model of Object.values(connectModels(env, redactor, options) ?? {}))
    await model.complete(task, [], never);
  expect(requests.map(({ body, headers }) => [body.model, headers.authorization])).toEqual([
    ["usual", "Bearer one"],
    ["big", "Bearer two"],
    ["small", undefined],
  ]);
});

test.each([
  ["{}", { REGREEN_MODEL: "m" }, "neither OPENAI_BASE_URL nor OPENAI_API_KEY"],
  ["{}", { REGREEN_MODEL: "m", OPENAI_BASE_URL: "http://a:b@models.example" }, "holds a user name"],
  ["{ repair: [typo] }", {}, 'regreen.yml:2: models.repair: "typo" is not among'],
  ["{ endpoints: { a: { model: m, keyVariable: A_KEY } } }", {}, "A_KEY is not set"],
  ["{ endpoints: { a: { model: m, keyVariable: sk-pasted } } }", {}, "the name of an environment variable"],
])("a mistake in %s is named at once", (models, env, message) => {
  expect(() => connectModels(env, redactor, settings(models))).toThrow(message);
});

test("embeddings come back in order, from batches and texts that Gemini takes, with secrets masked", async () => {
  const server = await serve([], ({ input }) => {
    if (input.length > 100 || input.some((text: string) => !text || text.length > 8000))
      return failure(400, "Too much");
    const data = input.map((text: string, index: number) => ({
      index: index || undefined,
      embedding: [Number.parseInt(text, 10) || 0],
    }));
    return { body: { data: data.reverse() } };
  });
  const numbers = Array.from({ length: 150 }, (_, position) => position);
  const embedder = connectEmbedder({ REGREEN_EMBEDDINGS_MODEL: "e", OPENAI_BASE_URL: server.url }, redactor);
  const vectors = await embedder?.embed([...numbers.map(String), "", SECRET, "x".repeat(50_000)], never);
  expect(vectors).toEqual([...numbers, 0, 0, 0].map((number) => Float32Array.of(number)));
  expect(JSON.stringify(server.requests)).not.toContain(SECRET);
});

test("an embeddings endpoint serves no role, and too few vectors are an error", async () => {
  const { url } = await serve([{ body: { data: [{ embedding: [1] }] } }]);
  const options: Json = ModelOptions.parse({
    endpoints: { e: { model: "e", baseUrl: url } },
    embeddings: "e",
  });
  expect(connectModels({}, redactor, options)).toBeUndefined();
  await expect(connectEmbedder({}, redactor, options)?.embed(["a", "b"], never)).rejects.toThrow(
    "for 2 texts",
  );
});
