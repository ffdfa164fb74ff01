import type { AuditRow } from "@regreen/gh-proxy/audit";

const HEADINGS = ["TIME (UTC)", "REPOSITORY", "OPERATION", "ON", "CAUSE", "ACTOR", "RESULT", "RULE"];

/** One line a call, with the reason under each that was denied or failed. */
export function auditTable(rows: AuditRow[]): string {
  const table = [HEADINGS, ...rows.map((row) => cellsOf(row).map(printable))];
  const widths = HEADINGS.map((_, column) =>
    table.reduce((width, cells) => Math.max(width, cells[column]?.length ?? 0), 0),
  );
  const lines = table.map((cells, index) => {
    const line = cells
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join("  ")
      .trimEnd();
    const message = rows[index - 1]?.message;
    return message ? `${line}\n    ${printable(message)}` : line;
  });
  return lines.join("\n");
}

function cellsOf(row: AuditRow): string[] {
  const pr = row.pr ?? row.subjectPr;
  return [
    row.time.slice(0, 19).replace("T", " "),
    row.repo?.slice(0, 60) ?? "-",
    row.operation.slice(0, 30),
    [pr && `#${pr}`, row.commit?.slice(0, 12)].filter(Boolean).join(" ") || "-",
    row.cause ?? "-",
    row.actor ?? "-",
    resultOf(row),
    row.setting ? `${row.rule} (${row.setting})` : row.rule,
  ];
}

function resultOf({ allowed, error, phase }: AuditRow): string {
  if (!allowed) return "DENIED";
  return phase === "intent" ? "unfinished" : (error ?? "ok");
}

/** A caller chose some of this text, and must not be able to draw on the terminal with it. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]+/gu, " ");
}
