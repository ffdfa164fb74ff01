import type { z } from "zod";
import { GitHubError } from "../errors.ts";
import type { Shape } from "../shapes/accounts.ts";
import type { RepoState, World } from "../world.ts";

const DEFAULT_PAGE = 30;
const LARGEST_PAGE = 100;

/** Handlers by "METHOD /path", with the paths of GitHub's description. `{+name}` may hold slashes. */
export type Routes = Record<string, (call: Call) => unknown>;

export function created(body: unknown): Response {
  return Response.json(body, { status: 201 });
}

export function noContent(): Response {
  return new Response(null, { status: 204 });
}

export interface CallParts {
  world: World;
  repo: RepoState | undefined;
  url: URL;
  params: Record<string, string>;
  text: string;
}

/** One API request, as a handler sees it. */
export class Call {
  readonly world: World;
  readonly query: Record<string, string>;
  readonly #parts: CallParts;

  constructor(parts: CallParts) {
    this.#parts = parts;
    this.world = parts.world;
    this.query = Object.fromEntries(parts.url.searchParams);
  }

  get repo(): RepoState {
    return this.#parts.repo as RepoState;
  }

  get actor(): string {
    return this.world.options.botLogin;
  }

  param(name: string): string {
    return this.#parts.params[name] ?? "";
  }

  number(name: string): number {
    return Number(this.param(name));
  }

  body<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    const parsed = schema.safeParse(parseJson(this.#parts.text || "{}"));
    if (parsed.success) return parsed.data;
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
    throw new GitHubError(422, `Invalid request.\n\n${faults.join("\n")}`);
  }

  /** Whether a filter is absent from the query, or has one of these values. */
  allows(filter: string, ...values: unknown[]): boolean {
    return !this.query[filter] || values.includes(this.query[filter]);
  }

  /** One page of a list, with its Link header. With `wrapper`, the list comes under that key, beside its total. */
  page<Item>(items: Item[], shape: (repo: RepoState, item: Item) => Shape, wrapper?: string): Response {
    const size = Math.min(Number(this.query.per_page) || DEFAULT_PAGE, LARGEST_PAGE);
    const page = Number(this.query.page) || 1;
    const last = Math.ceil(items.length / size);
    const shown = items.slice((page - 1) * size, page * size).map((item) => shape(this.repo, item));
    const neighbours = {
      ...(page > 1 && { prev: page - 1, first: 1 }),
      ...(page < last && { next: page + 1, last }),
    };
    const link = Object.entries(neighbours).map(
      ([rel, number]) => `<${this.#pageUrl(number)}>; rel="${rel}"`,
    );
    const body = wrapper ? { total_count: items.length, [wrapper]: shown } : shown;
    return Response.json(body, { headers: link.length > 0 ? { link: link.join(", ") } : {} });
  }

  #pageUrl(page: number): string {
    const url = urlById(this.repo, this.#parts.url);
    url.searchParams.set("page", String(page));
    return url.href;
  }
}

/** The address by the repository's id, which GitHub gives in links and redirects. */
export function urlById(repo: RepoState, { pathname, search }: URL): URL {
  const rest = pathname.replace(/^\/repos\/[^/]+\/[^/]+/, "");
  return new URL(`${repo.world.urls.api}/repositories/${repo.id}${rest}${search}`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new GitHubError(400, "Problems parsing JSON");
  }
}
