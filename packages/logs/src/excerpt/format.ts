import type { ExcerptLine } from "../types.ts";

/** An excerpt as plain text: each line after its number, and a mark wherever lines were cut or folded. */
export function formatExcerpt(excerpt: ExcerptLine[]): string {
  const width = String(excerpt.at(-1)?.line ?? "").length;
  const margin = " ".repeat(width);
  const rows: string[] = [];
  let next = 1;
  for (const { line, text, repeats = 0, afterBlank } of excerpt) {
    if (afterBlank) rows.push("");
    else if (line > next) rows.push(`${margin}  [${count(line - next, "line")} cut]`);
    rows.push(`${String(line).padStart(width)}  ${text}`);
    if (repeats > 0) rows.push(`${margin}  [repeated ${count(repeats, "more time")}]`);
    next = line + repeats + 1;
  }
  return rows.join("\n");
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}
