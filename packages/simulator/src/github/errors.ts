/** A refusal as GitHub words it. The REST server sends it; a test that calls the simulator directly sees it thrown. */
export class GitHubError extends Error {
  readonly status: number;
  readonly errors: unknown[] | undefined;

  constructor(status: number, message: string, errors?: unknown[]) {
    super(message);
    this.name = "GitHubError";
    this.status = status;
    this.errors = errors;
  }

  toResponse(): Response {
    const { status, message, errors } = this;
    const body = {
      message,
      errors,
      documentation_url: "https://docs.github.com/rest",
    };
    return Response.json(body, { status });
  }
}

export function found<Value>(value: Value | undefined, message = "Not Found"): Value {
  if (value === undefined) throw new GitHubError(404, message);
  return value;
}

export function invalid(resource: string, detail: { message?: string; field?: string }): GitHubError {
  const code = detail.message ? "custom" : "invalid";
  return new GitHubError(422, "Validation Failed", [{ resource, code, ...detail }]);
}

const LIMITS = { title: 256, body: 65_536 };

export function checkLengths(resource: string, texts: { title?: string; body?: string | null }): void {
  for (const field of ["title", "body"] as const) {
    if ([...(texts[field] ?? "")].length <= LIMITS[field]) continue;
    throw invalid(resource, {
      field,
      message: `${field} is too long (maximum is ${LIMITS[field]} characters)`,
    });
  }
}
