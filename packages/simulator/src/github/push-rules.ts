import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { NO_COMMIT } from "./bare-repository.ts";
import { GitHubError } from "./errors.ts";
import type { RepoState } from "./world.ts";

const NEEDS_PULL = "Changes must be made through a pull request.";
const NO_FORCE = "Cannot force-push to or delete this branch";

const PRE_RECEIVE = `#!/bin/sh
refuse() { printf '%s\\n' "$@" >&2; exit 1; }
has_rule() { grep -qxF "$1 $ref" hooks/rules; }
while read -r old new ref; do
  if [ -s hooks/rejection ]; then refuse "$(cat hooks/rejection)"; fi
  if has_rule pull_request; then
    refuse "error: GH013: Repository rule violations found for $ref." "- ${NEEDS_PULL}"
  fi
  if has_rule protected && [ "$old" != ${NO_COMMIT} ] && ! git merge-base --is-ancestor "$old" "$new" 2>/dev/null; then
    refuse "error: GH006: Protected branch update failed for $ref." "- ${NO_FORCE}"
  fi
done
`;

/** Writes the hook that refuses pushes, and the files that it reads. */
export function installPushRules(repo: RepoState): void {
  const hooks = join(repo.git.dir, "hooks");
  const rules = [...repo.protections].flatMap(([branch, types]) =>
    ["protected", ...types].map((type) => `${type} refs/heads/${branch}\n`),
  );
  writeFileSync(join(hooks, "rules"), rules.join(""));
  writeFileSync(join(hooks, "rejection"), repo.pushRejection ?? "");
  writeFileSync(join(hooks, "pre-receive"), PRE_RECEIVE, { mode: 0o755 });
}

/** The same rules for a ref that the REST API moves. A commit that GitHub signed gets past a demand for signatures. */
export function checkRefUpdate(repo: RepoState, ref: string, sha: string | null, forced: boolean): void {
  const rules = repo.protections.get(ref.replace(/^refs\/heads\//, ""));
  if (rules?.includes("pull_request")) throw new GitHubError(422, NEEDS_PULL);
  if (rules && forced) throw new GitHubError(422, NO_FORCE);
  const { pushRejection } = repo;
  const signedEnough = /signature/i.test(pushRejection ?? "") && repo.verifiedCommits.has(sha ?? "");
  if (pushRejection && !signedEnough) throw new GitHubError(422, pushRejection);
}
