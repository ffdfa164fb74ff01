import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import Ajv from "ajv";
import addFormats from "ajv-formats";

function readPackageFile(name, path) {
  const folder = dirname(createRequire(import.meta.url).resolve(name));
  return readFileSync(join(folder, path), "utf8");
}

// The description requires these of a label in some places, and does not list them yet in others.
const UNEVENLY_DESCRIBED = ["archived_at", "archived_by"];

/** Turns OpenAPI 3.0's `nullable` into JSON Schema, and drops what is not validation. */
function toJsonSchema(key, value) {
  if (key === "examples" || key === "discriminator") return undefined;
  if (typeof value?.nullable !== "boolean") return value;
  const { nullable, ...schema } = value;
  // An installation's account is a user or an enterprise, but is described as both at once.
  if (key === "account" && schema.allOf) return { anyOf: schema.allOf };
  return nullable ? { anyOf: [{ type: "null" }, schema] } : schema;
}

/** One of GitHub's published OpenAPI documents. */
class Description {
  document;
  #ajv = new Ajv({
    strict: false,
    allErrors: true,
    validateSchema: false,
    inlineRefs: false,
    logger: false,
    code: { optimize: false },
  });
  #validators = new Map();

  constructor(name) {
    this.document = JSON.parse(readPackageFile(name, "generated/api.github.com.json"), toJsonSchema);
    addFormats(this.#ajv, ["date-time", "uri", "uri-template"]);
    for (const [key, schema] of Object.entries(this.document.components.schemas)) {
      this.#ajv.addSchema(relinked(schema), `github:${key}`);
    }
  }

  resolve(node) {
    return node?.$ref
      ? node.$ref
          .split("/")
          .slice(1)
          .reduce((parent, key) => parent[key], this.document)
      : node;
  }

  /** What breaks the schema, and the fields that neither it nor any of `examples` knows. */
  faults(schema, value, examples = []) {
    if (!this.#validators.has(schema)) this.#validators.set(schema, this.#ajv.compile(relinked(schema)));
    const validate = this.#validators.get(schema);
    validate(value);
    const broken = (validate.errors ?? []).map(({ instancePath, message }) => `${instancePath} ${message}`);
    return [...broken, ...this.#inventedFields([schema], value, examples, "")];
  }

  // The schemas allow any further field, so validation alone would let the simulator make some up.
  #inventedFields(schemas, value, examples, path) {
    if (typeof value !== "object" || value === null) return [];
    const variants = schemas.flatMap((schema) => this.#variants(schema));
    if (Array.isArray(value)) {
      const items = variants.flatMap((variant) => variant.items ?? []);
      return value.flatMap((item) => this.#inventedFields(items, item, examples.flat(), `${path}/0`));
    }
    if (
      !variants.some((variant) => variant.properties) ||
      variants.some((variant) => variant.additionalProperties)
    )
      return [];
    return Object.entries(value).flatMap(([key, child]) => {
      if (UNEVENLY_DESCRIBED.includes(key)) return [];
      const declared = variants.flatMap((variant) => variant.properties?.[key] ?? []);
      const seen = examples.map((example) => example?.[key]).filter((found) => found !== undefined);
      if (declared.length + seen.length === 0) return [`${path}/${key} is unknown to GitHub`];
      return this.#inventedFields(declared, child, seen, `${path}/${key}`);
    });
  }

  #variants(node) {
    const schema = this.resolve(node);
    const parts = [schema.allOf, schema.anyOf, schema.oneOf].flatMap((list) => list ?? []);
    return [schema, ...parts.flatMap((part) => this.#variants(part))];
  }
}

function relinked(schema) {
  return JSON.parse(JSON.stringify(schema).replaceAll('"#/components/schemas/', '"github:'));
}

const rest = new Description("@octokit/openapi");
const webhooks = new Description("@octokit/openapi-webhooks");
const recorded = JSON.parse(readPackageFile("@octokit/webhooks-examples", "index.json"));

function operationOf(route) {
  const [method, path] = route.replace("{+", "{").split(" ");
  return rest.document.paths[path]?.[method.toLowerCase()];
}

export function isDescribed(route) {
  return operationOf(route) !== undefined;
}

export function responseFaults(route, { status, body }) {
  const response = rest.resolve(operationOf(route).responses[status]);
  if (!response) return [`status ${status} is not described`];
  const schema = response.content?.["application/json"]?.schema;
  if (schema) return rest.faults(schema, body);
  return body === "" ? [] : ["no body is described"];
}

export function webhookFaults({ event, action, payload }) {
  const name = [event, action].filter(Boolean).join("-").replaceAll("_", "-");
  const schema = webhooks.document.webhooks[name]?.post.requestBody.content["application/json"].schema;
  if (!schema) return [`${name} is not described`];
  return webhooks.faults(schema, payload, recorded.find((each) => each.name === event).examples);
}
