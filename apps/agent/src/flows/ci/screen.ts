import type { ScreenOptions } from "@regreen/config";
import { type Actor, type Job, type PullRequest, sameLogin } from "@regreen/protocol";
import type { Ruling } from "@regreen/repair";
import type { ChangedPath } from "@regreen/workspace";
import picomatch from "picomatch";

export interface ScreenFacts {
  branch: string;
  /** The pull request's author, or else whoever pushed. */
  author: Actor;
  pull?: PullRequest;
  /** A writer asked, which lifts every rule but those on forks and on listed branches. */
  requested: boolean;
}

function matchesAny(name: string, globs: string[]): boolean {
  return globs.some(
    (glob) => glob === name || picomatch.isMatch(name, glob, { dot: true, nocase: true, bash: true }),
  );
}

export function withoutIgnored(jobs: Job[], { ignoreJobs }: ScreenOptions): Job[] {
  return jobs.filter(({ name }) => !matchesAny(name, ignoreJobs));
}

/** Why a subject is left alone, before a log is fetched; undefined when it is not. */
export function screenSubject(
  { branch, author, pull, requested }: ScreenFacts,
  options: ScreenOptions,
): Ruling | undefined {
  if (pull?.fromFork && options.forks === "ignore")
    return { rule: "fork", reason: "Forks are ignored (screen.forks)." };
  if (!pull?.fromFork && matchesAny(branch, options.ignoreBranches)) {
    return { rule: "ignored-branch", reason: `The branch ${branch} is ignored (screen.ignoreBranches).` };
  }
  if (requested) return undefined;
  if (options.optOut.some((login) => sameLogin(login, author.login))) {
    return { rule: "opted-out", reason: `${author.login} has opted out (screen.optOut).` };
  }
  if (!pull) return undefined;
  if (pull.labels.some((label) => label.toLowerCase() === options.optOutLabel.toLowerCase())) {
    return {
      rule: "opted-out",
      reason: `The pull request has the label ${options.optOutLabel} (screen.optOutLabel).`,
    };
  }
  if (pull.draft && !options.drafts)
    return { rule: "draft", reason: "The pull request is a draft (screen.drafts)." };
  if (author.isBot && !options.bots.some((login) => sameLogin(login, author.login))) {
    return { rule: "bot-author", reason: `${author.login} is a bot that is not listed (screen.bots).` };
  }
  return undefined;
}

/** Why a pull request's change is left alone; undefined when it is not. */
export function screenChange(changed: ChangedPath[], options: ScreenOptions): Ruling | undefined {
  if (changed.length > options.maxChangedFiles) {
    return {
      rule: "too-large",
      reason: `The change has ${changed.length} files, more than ${options.maxChangedFiles} (screen.maxChangedFiles).`,
    };
  }
  if (
    changed.length > 0 &&
    changed.every(({ path, binary }) => binary || matchesAny(path, options.unsupportedFiles))
  ) {
    return {
      rule: "unsupported-files",
      reason: "The change has only binary or unsupported files (screen.unsupportedFiles).",
    };
  }
  return undefined;
}
