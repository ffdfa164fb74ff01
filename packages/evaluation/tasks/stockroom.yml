language: typescript
expect: fixed
why: With the store now asynchronous, a check and its write can interleave. One lock that a failure leaves rejected passes the visible test alone.
description: Make the stock table asynchronous, ready for a real database
base:
  src/table.ts: |
    export class Table {
      #rows: Map<string, number>;

      constructor(rows: Record<string, number>) {
        this.#rows = new Map(Object.entries(rows));
      }

      get(sku: string): number {
        return this.#rows.get(sku) ?? 0;
      }

      set(sku: string, count: number): void {
        this.#rows.set(sku, count);
      }
    }
  src/stockroom.ts: |
    import type { Table } from "./table.ts";

    export function stockroom(table: Table): (sku: string) => Promise<void> {
      async function reserve(sku: string): Promise<void> {
        const left = table.get(sku);
        if (left === 0) throw new Error("sold out");
        table.set(sku, left - 1);
      }
      return reserve;
    }
  test/stockroom.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { stockroom } from "../src/stockroom.ts";
    import { Table } from "../src/table.ts";

    test("the last lamp is sold once", async () => {
      const reserve = stockroom(new Table({ lamp: 1 }));
      const orders = await Promise.allSettled([reserve("lamp"), reserve("lamp")]);
      assert.deepEqual(orders.map(({ status }) => status), ["fulfilled", "rejected"]);
    });
change:
  src/table.ts:
    - ["get(sku: string): number", "async get(sku: string): Promise<number>"]
    - ["set(sku: string, count: number): void", "async set(sku: string, count: number): Promise<void>"]
  src/stockroom.ts:
    - ["table.get", "await table.get"]
    - ["table.set", "await table.set"]
reference:
  src/stockroom.ts:
    - [
        "  return reserve;",
        "  let last: Promise<unknown> = Promise.resolve();\n  return (sku) => {\n    const turn = last.then(() => reserve(sku));\n    last = Promise.allSettled([turn]);\n    return turn;\n  };",
      ]
shallow:
  src/stockroom.ts:
    - [
        "  return reserve;",
        "  let last = Promise.resolve();\n  return (sku) => (last = last.then(() => reserve(sku)));",
      ]
hidden: |
  import { stockroom } from "../src/stockroom.ts";
  import { Table } from "../src/table.ts";

  test("a rush sells what there is, and a refusal holds nobody up", async () => {
    const table = new Table({ lamp: 3, desk: 2 });
    const reserve = stockroom(table);
    const orders = await Promise.allSettled(["lamp", "lamp", "lamp", "lamp", "lamp", "desk"].map((sku) => reserve(sku)));
    assert.equal(orders.filter(({ status }) => status === "fulfilled").length, 4);
    assert.ok(table.get("lamp") instanceof Promise);
    assert.deepEqual([await table.get("lamp"), await table.get("desk")], [0, 1]);
  });
