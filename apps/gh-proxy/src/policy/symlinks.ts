import { fold, levelsOf, quote } from "./paths.ts";
import { deny, type Objection } from "./verdict.ts";

/** Each symbolic link's path, and what it points to. */
export type Symlinks = Map<string, string>;

const MAX_HOPS = 40;

/**
 * No link may be a way round the protected paths: a new one must end inside the repository and outside them,
 * and what a protected link leads through or ends at is protected with it. `links` are those after the patch.
 */
export function needsNoDetour(
  paths: string[],
  links: Symlinks,
  protection: (path: string) => Objection,
): Objection {
  const folded: Symlinks = new Map([...links].map(([path, target]) => [fold(path), target]));
  for (const path of paths.filter((candidate) => links.has(candidate))) {
    const end = follow(path, folded)?.at(-1);
    if (end === undefined || (end !== "" && protection(end))) {
      return deny("symlink", `${quote(path)} would point out of the repository, or at a protected path.`);
    }
  }
  for (const link of [...links.keys()].filter(protection)) {
    const stops = follow(link, folded) ?? [];
    const touched = paths.find((path) => levelsOf(fold(path)).some((level) => stops.includes(level)));
    if (touched) return deny("symlink", `${quote(touched)} is what the protected ${quote(link)} points to.`);
  }
  return undefined;
}

/** The links that a path leads through, then where it ends. Undefined if it leaves the repository or loops. */
function follow(path: string, links: Symlinks): string[] | undefined {
  const stops: string[] = [];
  const walked: string[] = [];
  const ahead = path.split("/");
  for (let part = ahead.shift(); part !== undefined; part = ahead.shift()) {
    if (part === "..") {
      if (walked.pop() === undefined) return undefined;
    } else if (part !== "." && part !== "") {
      const here = [...walked, fold(part)].join("/");
      const target = links.get(here);
      if (target === undefined) walked.push(fold(part));
      else if (/^\/|^\w:|\\/.test(target) || stops.push(here) > MAX_HOPS) return undefined;
      else ahead.unshift(...target.split("/"));
    }
  }
  return [...stops, walked.join("/")];
}
