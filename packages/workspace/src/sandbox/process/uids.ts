import { existsSync, readFileSync } from "node:fs";
import { readProcesses } from "./table.ts";

/** The container image has accounts of this name for its job uids, since many programs look theirs up. */
const JOB_ACCOUNT = /^regreen-job-\d+$/;

export interface IdRange {
  first: number;
  count: number;
}

function rows(file: string): string[][] {
  const lines = existsSync(file) ? readFileSync(file, "utf8").split("\n") : [];
  return lines.filter(Boolean).map((line) => line.split(":"));
}

/** The ids in the range that no account, group, subordinate range or running process has. */
export function unusedIds({ first, count }: IdRange): number[] {
  const accounts = [...rows("/etc/passwd"), ...rows("/etc/group")].filter(
    ([name = ""]) => !JOB_ACCOUNT.test(name),
  );
  const taken = new Set([
    ...accounts.map(([, , id]) => Number(id)),
    ...readProcesses().flatMap((info) => [info.uid, ...info.groups]),
  ]);
  const delegated = [...rows("/etc/subuid"), ...rows("/etc/subgid")];
  const isDelegated = (id: number): boolean =>
    delegated.some(([, start, length]) => id >= Number(start) && id < Number(start) + Number(length));
  return Array.from({ length: count }, (_, index) => first + index).filter(
    (id) => !taken.has(id) && !isDelegated(id),
  );
}
