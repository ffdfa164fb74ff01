import { expressionsOf, referencesIn } from "../../expressions/references.ts";
import { quoteForShell } from "../../shell/commands.ts";
import { type ActionUse, gap, type KnownAction, type Piece } from "./action.ts";

const REPOSITORY = /^\w[\w.-]*\/[\w.-]+$/;
const REF = /^(\w[\w./+@-]*)?$/;
const PULL_REQUEST_HEAD = /^github\.(head_ref|event\.pull_request\.head)/;
const PULL_REQUEST_BASE = /^github\.(base_ref|event\.pull_request\.base)/;

/** Regreen has checked the tested commit out already. Anything else comes by plain git, with no credentials. */
export const checkout: KnownAction = {
  names: /^(actions\/checkout|taiki-e\/checkout-action)$/,
  plan(use): Piece[] | Promise<Piece[]> {
    const { text, github } = use;
    const path = use.path("path");
    if (/^(\/|\.\.(\/|$))|\$\{\{/.test(path))
      return [gap("action", `It checks out into ${text("path")}, which need not be in the workspace.`)];
    if (text("lfs") === "true") return [gap("action", "It fetches files from Git LFS.")];
    const repository = text("repository") || github.repository;
    const isOwn = repository.toLowerCase() === github.repository.toLowerCase();
    if (isOwn && namesTestedCommit(use)) return testedCommit(use, path);
    if (isOwn && (path === "" || reads(use, "ref", PULL_REQUEST_HEAD)))
      return [gap("action", `It checks out ${refAsWritten(use)}, which need not be the commit under test.`)];
    return [otherCommit(use, repository, path)];
  },
};

async function testedCommit(use: ActionUse, path: string): Promise<Piece[]> {
  const fullHistory = !/^1?$/.test(use.text("fetch-depth"));
  const done: Piece = {
    task: { kind: "nothing", reason: "The commit is checked out already.", fullHistory },
    checkout: { path, tested: true },
  };
  if (!wantsSubmodules(use) || !(await use.files.read(".gitmodules"))) return [done];
  const lines = [setOrigin(use, use.github.repository), updateSubmodules(use)];
  return [done, fetching(use, "the submodules", lines, path)];
}

function otherCommit(use: ActionUse, repository: string, path: string): Piece {
  const { text } = use;
  const ref = text("ref");
  const isUntold = ref === "" && reads(use, "ref", /^github\.event\./);
  if (!REPOSITORY.test(repository) || !REF.test(ref) || isUntold || !/^\d*$/.test(text("fetch-depth")))
    return gap("action", `It checks out a commit of ${repository} that only the real run knows.`);
  const unfollowed = ["sparse-checkout", "github-server-url"].find(text);
  if (unfollowed) return gap("action", `It checks out ${repository} with ${unfollowed}.`);

  const depth = depthOption(use);
  const tags = depth === "" || text("fetch-tags") === "true" ? "--tags" : "--no-tags";
  const lines = [
    `git init --quiet ${quoteForShell(`./${path}`)}`,
    `cd ${quoteForShell(`./${path}`)}`,
    setOrigin(use, repository),
    ...(depth === "" ? ["git fetch --quiet origin '+refs/heads/*:refs/remotes/origin/*'"] : []),
    `git fetch --quiet ${tags} ${depth} origin ${use.loggedCommit(repository, ref) ?? (ref || "HEAD")}`,
    "git checkout --quiet --force --detach FETCH_HEAD",
    "git clean --quiet -ffdx",
    ...(wantsSubmodules(use) ? [updateSubmodules(use)] : []),
  ];
  return { ...fetching(use, repository, lines), checkout: { path, tested: false } };
}

function fetching(use: ActionUse, what: string, lines: string[], directory?: string): Piece {
  const hasOwnKey = ["token", "ssh-key"].some((name) =>
    reads(use, name, /^(steps|secrets)\.(?!github_token$)/),
  );
  if (hasOwnKey) return gap("action", `It fetches ${what} with a key of its own.`);
  if (!use.github.server_url)
    return gap("action", `It fetches ${what}, and the forge's address is not known.`);
  const script = ["export GIT_TERMINAL_PROMPT=0", ...lines].join("\n");
  return { task: { kind: "script", script, shell: "bash -e {0}", directory, fetches: what }, role: "setup" };
}

/** Relative submodule addresses start from here. */
function setOrigin({ github }: ActionUse, repository: string): string {
  return `git config remote.origin.url ${quoteForShell(`${github.server_url}/${repository}`)}`;
}

/** Like the action, it reads the forge's SSH addresses as web addresses. */
function updateSubmodules(use: ActionUse): string {
  const server = use.github.server_url;
  const overWeb = quoteForShell(`url.${server}/.insteadOf=git@${URL.parse(server)?.hostname}:`);
  const recursive = use.text("submodules").toLowerCase() === "recursive" ? "--recursive" : "";
  return `git -c ${overWeb} submodule update --init --force ${depthOption(use)} ${recursive}`;
}

function wantsSubmodules({ text }: ActionUse): boolean {
  return /^(true|recursive)$/i.test(text("submodules"));
}

function depthOption({ text }: ActionUse): string {
  const depth = Number(text("fetch-depth") || 1);
  return depth > 0 ? `--depth=${depth}` : "";
}

function reads({ input }: ActionUse, name: string, pattern: RegExp): boolean {
  return expressionsOf(input(name) ?? "")
    .flatMap(referencesIn)
    .some((reference) => pattern.test(reference));
}

function refAsWritten({ input, text }: ActionUse): string {
  return expressionsOf(input("ref") ?? "")[0] ?? text("ref");
}

/** For a pull request, that is its merge with the target. The head is the same commit only if it is up to date. */
function namesTestedCommit(use: ActionUse): boolean {
  const { github } = use;
  const ref = use.text("ref");
  if (github.event_name !== "pull_request")
    return ["", github.sha, github.ref, github.ref_name].includes(ref);
  if (reads(use, "ref", PULL_REQUEST_BASE)) return false;
  if (reads(use, "ref", PULL_REQUEST_HEAD)) {
    const head = github.event.pull_request?.head;
    // A local checkout has no pull request, and so no merge: it is the head.
    return head === undefined || (head.sha === github.sha && [head.sha, head.ref].includes(ref));
  }
  return ["", github.sha, github.ref].includes(ref);
}
