import type { LogSource } from "../types.ts";

/** Whole lines of a log. The bytes are held as Latin-1, since most pages of a large log are never decoded. */
export interface Page {
  firstLine: number;
  lineCount: number;
  bytes: string;
}

const PAGE_BYTES = 16 * 1024;
const KEPT_END_BYTES = PAGE_BYTES / 4;
const NEWLINE = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** Cuts a stream into pages, in the same places however the stream is chunked. */
export async function readPages(source: LogSource, onPage: (page: Page) => void): Promise<void> {
  const buffer = Buffer.alloc(PAGE_BYTES);
  let filled = 0;
  let firstLine = 1;

  function emit(length: number): void {
    const lineCount = countNewlines(buffer, length);
    onPage({ firstLine, lineCount, bytes: buffer.toString("latin1", 0, length) });
    firstLine += lineCount;
    buffer.copyWithin(0, length, filled);
    filled -= length;
  }

  for await (const chunk of typeof source === "string" ? [source] : source) {
    const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    for (let offset = 0; offset < bytes.length; ) {
      const piece = bytes.subarray(offset, offset + PAGE_BYTES - filled);
      buffer.set(piece, filled);
      filled += piece.length;
      offset += piece.length;
      if (filled < PAGE_BYTES) break;
      const lastNewline = buffer.lastIndexOf(NEWLINE);
      if (lastNewline >= 0) emit(lastNewline + 1);
      else filled = dropMiddle(buffer);
    }
  }
  if (filled > 0) emit(filled);
}

export function decode(bytes: string): string {
  return Buffer.from(bytes, "latin1").toString();
}

/** A line longer than a page keeps its two ends, parted as if the second had overwritten the first. */
function dropMiddle(buffer: Buffer): number {
  buffer[KEPT_END_BYTES - 1] = CARRIAGE_RETURN;
  buffer.copyWithin(KEPT_END_BYTES, PAGE_BYTES - KEPT_END_BYTES);
  return 2 * KEPT_END_BYTES;
}

function countNewlines(buffer: Buffer, length: number): number {
  let count = 0;
  for (let index = 0; index < length; index++) if (buffer[index] === NEWLINE) count++;
  return count;
}
