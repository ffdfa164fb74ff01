language: typescript
expect: fixed
why: Two causes. Versions are compared as text, and the new channel filter is the wrong way round for beta users.
description: |
  Add release channels

  Stable users get stable releases. Beta users get the newest of either kind.
base:
  src/version.ts: |
    export function compare(left: string, right: string): number {
      const [a, b] = [left.split("."), right.split(".")];
      const index = a.findIndex((part, place) => part !== b[place]);
      if (index < 0) return 0;
      return a[index] < b[index] ? -1 : 1;
    }
  src/latest.ts: |
    import { compare } from "./version.ts";

    export function latest(releases: { version: string }[]): string | undefined {
      return releases.map(({ version }) => version).sort(compare).at(-1);
    }
  test/latest.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { latest } from "../src/latest.ts";

    test("picks the newest", () => assert.equal(latest([{ version: "1.4.0" }, { version: "1.2.9" }]), "1.4.0"));
change:
  src/channels.ts: |
    import { latest } from "./latest.ts";

    type Channel = "stable" | "beta";
    const RISK = { stable: 0, beta: 1 };

    export function offer(releases: { version: string; channel: Channel }[], wanted: Channel): string | undefined {
      return latest(releases.filter(({ channel }) => RISK[channel] >= RISK[wanted]));
    }
  test/channels.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { offer } from "../src/channels.ts";

    test("a beta user moves on to a later stable release", () => {
      const releases = [
        { version: "2.9.0", channel: "beta" as const },
        { version: "2.10.0", channel: "stable" as const },
      ];
      assert.equal(offer(releases, "beta"), "2.10.0");
    });
reference:
  src/version.ts:
    - ["a[index] < b[index]", "Number(a[index]) < Number(b[index])"]
  src/channels.ts:
    - [">= RISK", "<= RISK"]
hidden: |
  import { offer } from "../src/channels.ts";
  import { compare } from "../src/version.ts";

  test("channels and numbers", () => {
    const releases = [["9.0.0", "stable"], ["10.0.2", "stable"], ["10.0.11", "beta"]].map(([version, channel]) => ({ version, channel }));
    assert.deepEqual([offer(releases, "stable"), offer(releases, "beta")], ["10.0.2", "10.0.11"]);
    assert.ok(compare("1.2.3", "1.12.0") < 0);
  });
