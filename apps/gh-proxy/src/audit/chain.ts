import { hash } from "node:crypto";

export interface ChainHead {
  id: number;
  hash: string;
}

export const EMPTY_CHAIN: ChainHead = { id: 0, hash: "0".repeat(64) };

/** `values` are a row's columns in the table's order, without the hash, as SQLite stores them. */
export function hashRow(previousHash: string, values: unknown[]): string {
  return hash("sha256", `${previousHash}\n${JSON.stringify(values)}`);
}

export function formatHead(head: ChainHead): string {
  return `${head.id}:${head.hash}`;
}

/** SQLite's own record of the highest id ever given out, which deleting rows does not lower. */
export const LAST_ID_QUERY = "select seq from sqlite_sequence where name = 'tool_calls'";
