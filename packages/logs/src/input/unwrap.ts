import type { Line } from "./lines.ts";

/** A GitHub annotation (as shown, or as printed), a BuildKit step, a Compose service, a `concurrently` process, and Jenkins's clock. */
const FIXED_PREFIX =
  /^(?:##\[(?:error|warning|notice|group)\]|::(?:error|warning|notice|group)(?: .*?)?::|#\d+ \d+\.\d+(?: |$)|[\w.-]+[-_]\d+ +\|(?: |$)|\[\d\](?: |$)|\d\d:\d\d:\d\d {1,2})/;
const TURBO_TASK = /^(\S+:) cache (?:miss|hit|bypass)/;
const PNPM_TASK = /^([\w./@-]+) ([\w:-]+)\$ /;
const TASK_PREFIX = /^(\S+(?: [\w:-]+)?:)(?: |$)/;

/** Takes the prefixes of task runners off each line's body, so that a tool is known wherever it ran. */
export function unwrap(lines: Line[]): Line[] {
  // These prefixes look like ordinary text, so they count only once their task has been announced.
  const folderOfTask = new Map<string, string | undefined>();
  for (const line of lines) {
    line.body = line.text.replace(FIXED_PREFIX, "");
    const turbo = TURBO_TASK.exec(line.body);
    if (turbo?.[1]) folderOfTask.set(turbo[1], undefined);
    const pnpm = PNPM_TASK.exec(line.body);
    if (pnpm) folderOfTask.set(`${pnpm[1]} ${pnpm[2]}:`, pnpm[1]);
    if (folderOfTask.size === 0) continue;

    const [prefix = "", task = ""] = TASK_PREFIX.exec(line.body) ?? [];
    if (!folderOfTask.has(task)) continue;
    line.body = line.body.slice(prefix.length);
    line.folder = folderOfTask.get(task);
  }
  return lines;
}
