export { secretsFromEnvironment } from "./environment.ts";
export { createRedactor, MASK, type Redactor } from "./redactor.ts";
