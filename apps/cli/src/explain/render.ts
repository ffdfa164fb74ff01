import { formatExcerpt, type LogReport } from "@regreen/logs";

const MAX_LISTED = 10;

/** The cause first, and the evidence under it. */
export function render(report: LogReport): string {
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
