import picomatch from "picomatch";
import type { Workflow } from "./workflow.ts";

export interface Trigger {
  event: "push" | "pull_request";
  action?: string;
  /** The pushed ref, or a pull request's base. */
  ref: string;
  changedPaths(): string[];
}

type Filters = Record<string, unknown>;

const USUAL_ACTIONS = ["opened", "synchronize", "reopened"];

export function isTriggered({ on }: Workflow, { event, action, ref, changedPaths }: Trigger): boolean {
  if (!(event in on)) return false;
  const filters = on[event] ?? {};
  if (action && !(patterns(filters, "types") ?? USUAL_ACTIONS).includes(action)) return false;

  const isTag = ref.startsWith("refs/tags/");
  const [kind, otherKind] = isTag ? ["tags", "branches"] : ["branches", "tags"];
  if (!filtersBy(filters, kind) && filtersBy(filters, otherKind)) return false;
  if (!passes(filters, kind, ref.replace(/^refs\/\w+\//, ""))) return false;
  return (
    isTag || !filtersBy(filters, "paths") || changedPaths().some((path) => passes(filters, "paths", path))
  );
}

export function asksToSkipCi(message: string): boolean {
  return /\[(skip ci|ci skip|no ci|skip actions|actions skip)\]|^skip-checks: ?true$/im.test(message);
}

function patterns(filters: Filters, key: string): string[] | undefined {
  return key in filters ? [filters[key]].flat().map(String) : undefined;
}

function filtersBy(filters: Filters, kind: string): boolean {
  return kind in filters || `${kind}-ignore` in filters;
}

function passes(filters: Filters, kind: string, name: string): boolean {
  const [wanted, ignored = []] = [patterns(filters, kind), patterns(filters, `${kind}-ignore`)];
  return (!wanted || selects(wanted, name)) && !selects(ignored, name);
}

/** The last pattern that fits decides, and one that starts with `!` decides against. */
function selects(list: string[], name: string): boolean {
  const last = list.findLast((pattern) => {
    // For GitHub, `**.js` crosses folders too.
    const glob = pattern.replace(/^!/, "").replace(/\*\*(?=[^/])/g, "**/*");
    return picomatch.isMatch(name, glob, { dot: true });
  });
  return last !== undefined && !last.startsWith("!");
}
