import { type Finding, fromStatement, subjectsOf, withCause } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { findAll, findFirst } from "../search.ts";

const OUT_OF_SYNC = /^npm (?:error|ERR!) `npm ci` can only install packages when your package\.json and/;
const LOCK_ENTRY = /^npm (?:error|ERR!) (?:Missing: |Invalid: lock file's )(?<subject>@?[^@\s]+)@/;
const ERESOLVE = /^npm (?:error|ERR!) (?:code ERESOLVE|ERESOLVE )/;
const CONFLICT =
  /^npm (?:error|ERR!) (?<cause>(?:peer|peerOptional|dev)? ?(?<subject>@?[^@\s]+)@"[^"]*" from .*)/;
const UNRESOLVED = /^npm (?:error|ERR!) Could not resolve dependency:/;
const NO_SUCH_VERSION =
  /^npm (?:error|ERR!) (?:notarget No matching version found for |404 +(?:The requested resource )?')(?<subject>@?[^@\s]+)@/;

export function readNpm(output: Line[]): Finding | undefined {
  const kind = { tool: "npm", category: "dependency_conflict" } as const;
  const outOfSync = findAll(output, OUT_OF_SYNC);
  if (outOfSync.length > 0) {
    const entries = findAll(output, LOCK_ENTRY);
    return fromStatement(
      { ...kind, symptom: "stale-lockfile" },
      [...outOfSync, ...entries],
      subjectsOf(entries),
    );
  }

  const unresolvable = findAll(output, ERESOLVE);
  if (unresolvable.length > 0) {
    const conflicts = findAll(output.slice(findFirst(output, UNRESOLVED)?.index), CONFLICT).slice(0, 1);
    const hits = [...unresolvable, ...conflicts];
    const finding = fromStatement({ ...kind, symptom: "version-conflict" }, hits, subjectsOf(conflicts));
    return withCause(finding, conflicts[0] && `ERESOLVE could not resolve ${conflicts[0].groups.cause}`);
  }

  const missing = findAll(output, NO_SUCH_VERSION);
  return fromStatement(kind, missing, subjectsOf(missing));
}
