language: typescript
expect: fixed
why: The cache now keeps promises, rejected ones too. Forgetting every settled promise passes the visible tests, and ends the caching.
description: Share one request between callers that ask for the same avatar at once
base:
  src/memo.ts: |
    export function memo<Value>(load: (key: string) => Promise<Value>): (key: string) => Promise<Value> {
      const known = new Map<string, Value>();
      return async (key) => {
        if (!known.has(key)) known.set(key, await load(key));
        return known.get(key) as Value;
      };
    }
  src/avatars.ts: |
    import { memo } from "./memo.ts";

    export function avatars(download: (id: string) => Promise<string>): (id: string) => Promise<string> {
      const cached = memo(download);
      return (id) => cached(id).catch(() => "placeholder.png");
    }
  test/avatars.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { avatars } from "../src/avatars.ts";

    test("the picture appears once the host is back", async () => {
      let up = false;
      const avatar = avatars(async (id) => (up ? `${id}.png` : Promise.reject(new Error("503"))));
      assert.equal(await avatar("owner"), "placeholder.png");
      up = true;
      assert.equal(await avatar("owner"), "owner.png");
    });
change:
  src/memo.ts:
    - ["Map<string, Value>", "Map<string, Promise<Value>>"]
    - ["async (key)", "(key)"]
    - ["await load(key)", "load(key)"]
    - ["as Value", "as Promise<Value>"]
reference:
  src/memo.ts:
    - [
        "known.set(key, load(key));",
        "{\n      const pending = load(key).catch((error) => {\n        known.delete(key);\n        throw error;\n      });\n      known.set(key, pending);\n    }",
      ]
shallow:
  src/memo.ts:
    - ["key, load(key))", "key, load(key).finally(() => known.delete(key)))"]
hidden: |
  import { avatars } from "../src/avatars.ts";

  test("one request at a time, failures retried, successes kept", async () => {
    let calls = 0;
    const avatar = avatars(async () => (++calls <= 2 ? Promise.reject(new Error("503")) : "ok"));
    await Promise.all([avatar("a"), avatar("a")]);
    assert.equal(calls, 1);
    assert.deepEqual([await avatar("a"), await avatar("a"), await avatar("a")], ["placeholder.png", "ok", "ok"]);
    assert.equal(calls, 3);
  });
