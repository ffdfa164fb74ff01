export interface SeenRequest {
  origin: "api" | "git" | "logs";
  method: string;
  /** Without the API's prefix and the query. */
  path: string;
  query: Record<string, string>;
  /** Whether it carried a token that the simulator gave out, expired or not. */
  hasToken: boolean;
  /** The parsed JSON of an API request. */
  body?: unknown;
  /** Unset until the request is answered. */
  status?: number;
}

/** A substring of "METHOD /path", a pattern for it, or a test of the request. */
export type Match = string | RegExp | ((request: SeenRequest) => boolean);

export interface CannedAnswer {
  status: number;
  headers?: Record<string, string>;
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown;
}

export interface Gate {
  /** Settles when a request waits at the gate. */
  reached: Promise<SeenRequest>;
  release(): void;
}

interface Exchange {
  request: SeenRequest;
  /** Lets the request take effect. */
  serve(): Promise<Response>;
  hangUp(): void;
}

interface Rule {
  match: Match;
  times: number;
  act(exchange: Exchange): Promise<Response>;
}

/** Switches that make GitHub misbehave. */
export class Faults {
  dropWebhooks = false;
  /** Pushes and pull requests start no run, as with a workflow's own token. */
  noCi = false;
  /** Draft pull requests get 422, as on some plans. */
  noDrafts = false;
  /** Annotations get 403, as for a fine-grained token. */
  noAnnotations = false;
  /** Deliveries wait for this. */
  webhookGate: Promise<void> | undefined;
  #rules: Rule[] = [];
  #releases: (() => void)[] = [];

  /** Answers the next matching requests, which then have no effect. */
  respond(match: Match, answer: CannedAnswer, times = 1): void {
    this.#rules.push({ match, times, act: async () => canned(answer) });
  }

  rateLimit(match: Match, kind: "primary" | "secondary", { seconds = 1, times = 1 } = {}): void {
    const limit = kind === "primary" ? primaryLimit : secondaryLimit;
    this.#rules.push({ match, times, act: async () => canned(limit(seconds)) });
  }

  /** Lets the next matching requests take effect, and cuts the connection in place of the answer. */
  dropAfter(match: Match, times = 1): void {
    const act = async ({ serve, hangUp }: Exchange): Promise<Response> => serve().finally(hangUp);
    this.#rules.push({ match, times, act });
  }

  /** Holds the next matching request: before it takes effect or, with `applied`, after. */
  hold(match: Match, { applied = false } = {}): Gate {
    const reached = Promise.withResolvers<SeenRequest>();
    const { promise: released, resolve: release } = this.#newGate();
    const act = async ({ request, serve }: Exchange): Promise<Response> => {
      const early = applied ? await serve() : undefined;
      reached.resolve(request);
      await released;
      return early ?? serve();
    };
    this.#rules.push({ match, times: 1, act });
    return { reached: reached.promise, release };
  }

  /** Keeps webhooks back until the returned function is called. */
  holdWebhooks(): () => void {
    const { promise, resolve } = this.#newGate();
    this.webhookGate = promise;
    return resolve;
  }

  /** Turns every switch off, and lets go of whatever is held. */
  clear(): void {
    this.dropWebhooks = this.noCi = this.noDrafts = this.noAnnotations = false;
    this.#rules = [];
    for (const release of this.#releases.splice(0)) release();
  }

  /** Serves a request through the first rule that matches it. */
  apply(exchange: Exchange): Promise<Response> {
    const rule = this.#rules.find(({ match, times }) => times > 0 && matches(match, exchange.request));
    if (!rule) return exchange.serve();
    rule.times -= 1;
    return rule.act(exchange);
  }

  #newGate(): PromiseWithResolvers<void> {
    const gate = Promise.withResolvers<void>();
    this.#releases.push(gate.resolve);
    return gate;
  }
}

function matches(match: Match, request: SeenRequest): boolean {
  if (typeof match === "function") return match(request);
  const line = `${request.method} ${request.path}`;
  return typeof match === "string" ? line.includes(match) : line.search(match) >= 0;
}

function canned({ status, headers, body = { message: "Server Error" } }: CannedAnswer): Response {
  if (status === 204 || status === 304) return new Response(null, { status, headers });
  return typeof body === "string"
    ? new Response(body, { status, headers })
    : Response.json(body, { status, headers });
}

function primaryLimit(seconds: number): CannedAnswer {
  const headers = {
    "x-ratelimit-limit": "5000",
    "x-ratelimit-remaining": "0",
    "x-ratelimit-reset": String(Math.ceil(Date.now() / 1000 + seconds)),
  };
  return { status: 403, headers, body: { message: "API rate limit exceeded." } };
}

function secondaryLimit(seconds: number): CannedAnswer {
  const body = { message: "You have exceeded a secondary rate limit." };
  return { status: 403, headers: { "retry-after": String(seconds) }, body };
}
