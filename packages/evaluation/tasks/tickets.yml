language: typescript
expect: fixed
why: An enum and a type imported as a value, neither of which Node's type stripping takes. The second shows only after the first is mended.
description: |
  Give tickets named priorities

  The numbers are stored in the database, so they stay as they are.
base:
  src/ticket.ts: |
    export interface Ticket {
      title: string;
      priority: number;
    }
  src/board.ts: |
    import type { Ticket } from "./ticket.ts";

    export function urgent(tickets: Ticket[]): string[] {
      return tickets.filter(({ priority }) => priority >= 11).map(({ title }) => title);
    }
  test/board.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { urgent } from "../src/board.ts";

    test("shows what cannot wait", () => {
      assert.deepEqual(urgent([{ title: "typo", priority: 1 }, { title: "outage", priority: 12 }]), ["outage"]);
    });
change:
  src/ticket.ts:
    - [
        "export interface",
        "export enum Priority {\n  Low = 1,\n  Normal = 10,\n  High,\n  Critical,\n}\n\nexport interface",
      ]
    - ["priority: number", "priority: Priority"]
  src/board.ts:
    - ["import type { Ticket }", "import { Priority, Ticket }"]
    - [">= 11", ">= Priority.High"]
reference:
  src/ticket.ts:
    - [
        "export enum Priority {\n  Low = 1,\n  Normal = 10,\n  High,\n  Critical,\n}",
        "export const Priority = { Low: 1, Normal: 10, High: 11, Critical: 12 } as const;\nexport type Priority = (typeof Priority)[keyof typeof Priority];",
      ]
  src/board.ts:
    - ["Priority, Ticket", "Priority, type Ticket"]
hidden: |
  import { urgent } from "../src/board.ts";
  import { Priority } from "../src/ticket.ts";

  test("the stored numbers hold", () => {
    assert.deepEqual([Priority.Low, Priority.Normal, Priority.High, Priority.Critical], [1, 10, 11, 12]);
    assert.deepEqual(urgent([{ title: "a", priority: 10 }, { title: "b", priority: 11 }]), ["b"]);
  });
