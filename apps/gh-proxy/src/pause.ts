import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@regreen/config/errors";
import { requireAuditFile } from "./audit/file.ts";
import { AuditLog } from "./audit/log.ts";

const LISTED_FILE = "repos.json";

/** The switch is a file, so that it works while the proxy runs and lasts through a restart. */
function switchFile(directory: string, repo: string | undefined): string {
  return join(directory, "paused", encodeURIComponent(repo?.toLowerCase() ?? "all"));
}

/** The command may run without the settings file, so the proxy leaves it the names that it serves. */
export function noteListedRepos(directory: string, names: string[]): void {
  writeFileSync(join(directory, LISTED_FILE), JSON.stringify(names));
}

export function isPaused(directory: string, repo: string): boolean {
  return existsSync(switchFile(directory, undefined)) || existsSync(switchFile(directory, repo));
}

/** Stops all writes, or those to one repository. Returns what is paused now. */
export function pause(directory: string, repo?: string): string[] {
  return flip(directory, "pause", repo, () => {
    const listed: string[] = JSON.parse(readFileSync(join(directory, LISTED_FILE), "utf8"));
    if (repo !== undefined && !listed.includes(repo.toLowerCase())) {
      throw new SetupError(`Nothing was paused: the proxy serves ${listed.join(", ")}, and not "${repo}".`);
    }
    writeFileSync(switchFile(directory, repo), "");
  });
}

/** Undoes the `pause` that had the same arguments. Returns what is still paused. */
export function resume(directory: string, repo?: string): string[] {
  return flip(directory, "resume", repo, () => rmSync(switchFile(directory, repo), { force: true }));
}

function flip(directory: string, operation: string, repo: string | undefined, change: () => void): string[] {
  requireAuditFile(directory);
  mkdirSync(join(directory, "paused"), { recursive: true });
  change();
  const audit = new AuditLog(directory);
  audit.appendDurably({
    phase: "call",
    operation,
    repo: repo?.toLowerCase(),
    allowed: true,
    rule: "operator",
  });
  audit.close();
  return readdirSync(join(directory, "paused")).map(decodeURIComponent);
}
