import { createReadStream } from "node:fs";
import { SetupError } from "@regreen/config/errors";
import { formatExcerpt, type LogReport, readLog } from "@regreen/logs";
import { createRedactor, MASK } from "@regreen/redact";

export interface ExplainOptions {
  maxLines: string;
  passing?: string;
  json?: boolean;
}

const NOT_A_LOG: [start: string, advice: string][] = [
  ["504b0304", "is a zip archive. Unpack it, and give one job's log."],
  ["1f8b", "is compressed with gzip. Unpack it first."],
  ["fffe", "is saved as UTF-16. Save it as UTF-8."],
  ["feff", "is saved as UTF-16. Save it as UTF-8."],
];
const READ_ERRORS: Record<string, string> = {
  ENOENT: "does not exist.",
  EISDIR: "is a folder. Give one log file.",
};
/** A line of a private key. The redactor knows a key by its first line, which an excerpt may have cut. */
const KEY_LINE = /^\s*(?=.*[a-z])(?=.*[A-Z])(?=.*\d)[A-Za-z\d+/]{60,}={0,2}$/;
const MAX_LISTED = 10;

export async function explainLog(path: string, options: ExplainOptions): Promise<string> {
  if (!/^[1-9]\d*$/.test(options.maxLines)) {
    throw new SetupError(`--max-lines takes a whole number from 1 up, not "${options.maxLines}".`);
  }
  if (path === "-" && options.passing === "-")
    throw new SetupError("Only one log can come from standard input.");
  const passing = options.passing === undefined ? undefined : openLog(options.passing);
  const report = masked(await readLog(openLog(path), { maxLines: Number(options.maxLines), passing }));
  return options.json ? JSON.stringify(report) : render(report);
}

async function* openLog(path: string): AsyncIterable<Buffer> {
  const name = path === "-" ? "Standard input" : path;
  let checked = false;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      if (!checked) refuseOtherFormats(name, chunk);
      checked = true;
      yield chunk;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code ? new SetupError(`${name} ${READ_ERRORS[code] ?? `cannot be read: ${message}`}`) : error;
  }
}

function refuseOtherFormats(name: string, firstChunk: Buffer): void {
  const format = NOT_A_LOG.find(([start]) => firstChunk.toString("hex", 0, 4).startsWith(start));
  if (format) throw new SetupError(`${name} ${format[1]}`);
}

function masked(report: LogReport): LogReport {
  const redactor = createRedactor([]);
  return JSON.parse(JSON.stringify(report), (_key, value) =>
    typeof value === "string" ? redactor.text(value.replace(KEY_LINE, MASK)) : value,
  );
}

function render(report: LogReport): string {
  if (report.excerpt.length === 0) return "The log is empty, so it shows no cause.";
  const kind = [report.category, report.symptom, report.tool].filter(Boolean).join(", ");
  const files = report.files.map(({ path, line }) => (line ? `${path}:${line}` : path));
  return [
    `Cause: ${report.cause || "the log states none"}`,
    `Kind:  ${kind} (confidence ${report.confidence})`,
    ...list("Failed tests", report.failedTests),
    ...list("Files", files),
    "\nEvidence:",
    formatExcerpt(report.excerpt),
  ].join("\n");
}

function list(title: string, items: string[]): string[] {
  if (items.length === 0) return [];
  const rest =
    items.length > MAX_LISTED ? [`and ${items.length - MAX_LISTED} more; --json lists them all`] : [];
  return [`\n${title}:`, ...[...items.slice(0, MAX_LISTED), ...rest].map((item) => `  ${item}`)];
}
