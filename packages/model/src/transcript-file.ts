import { appendFileSync, mkdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Redactor } from "@regreen/redact";
import type { Message } from "./types.ts";

export interface TranscriptEntry {
  type: string;
  message?: Message;
}

/** A session's append-only record, one JSON object a line: the model's messages, and what happened between them. */
export class TranscriptFile {
  readonly #path: string;
  readonly #redactor: Redactor;

  constructor(path: string, redactor: Redactor) {
    this.#path = path;
    this.#redactor = redactor;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  }

  append<Entry extends TranscriptEntry>(entry: Entry): void {
    const line = JSON.stringify(this.#redactor.value({ time: new Date().toISOString(), ...entry }));
    appendFileSync(this.#path, `${line}\n`, { mode: 0o600 });
  }

  /** Call this before appending after a restart: it closes a last line that a crash cut off. */
  async messages(): Promise<Message[]> {
    const text = await readFile(this.#path, { encoding: "utf8", flag: "a+" });
    if (text && !text.endsWith("\n")) appendFileSync(this.#path, "\n");
    return text.split("\n").flatMap((line) => parseEntry(line)?.message ?? []);
  }
}

function parseEntry(line: string): TranscriptEntry | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
