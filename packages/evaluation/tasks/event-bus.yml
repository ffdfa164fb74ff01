language: typescript
expect: fixed
why: A listener that removes itself shifts the list that an older loop is walking.
description: Add Bus.once, and use it for the welcome tour
base:
  src/bus.ts: |
    type Listener = (value: string) => void;

    export class Bus {
      #listeners: Listener[] = [];

      /** Listeners are called in the order in which they were added. */
      on(listener: Listener): () => void {
        this.#listeners.push(listener);
        return () => {
          const index = this.#listeners.indexOf(listener);
          if (index >= 0) this.#listeners.splice(index, 1);
        };
      }

      emit(value: string): void {
        for (const listener of this.#listeners) listener(value);
      }
    }
  src/app.ts: |
    import { Bus } from "./bus.ts";

    export function start(shown: string[], visits: string[]): Bus {
      const navigation = new Bus();
      navigation.on((path) => visits.push(path));
      return navigation;
    }
  test/app.test.ts: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { start } from "../src/app.ts";

    test("counts every visit", () => {
      const visits: string[] = [];
      const navigation = start([], visits);
      navigation.emit("/home");
      navigation.emit("/help");
      assert.deepEqual(visits, ["/home", "/help"]);
    });
change:
  src/bus.ts:
    - [
        "  emit(",
        "  once(listener: Listener): void {\n    const off = this.on((value) => {\n      off();\n      listener(value);\n    });\n  }\n\n  emit(",
      ]
  src/app.ts:
    - ["  navigation.on(", "  navigation.once(() => shown.push(\"tour\"));\n  navigation.on("]
reference:
  src/bus.ts:
    - ["of this.#listeners)", "of [...this.#listeners])"]
shallow:
  src/bus.ts:
    - ["of this.#listeners)", "of this.#listeners.toReversed())"]
hidden: |
  import { Bus } from "../src/bus.ts";

  test("every listener hears, in order", () => {
    const bus = new Bus();
    const heard: string[] = [];
    bus.once((value) => heard.push(`a${value}`));
    bus.once((value) => heard.push(`b${value}`));
    bus.on((value) => heard.push(`c${value}`));
    bus.emit("1");
    bus.emit("2");
    assert.deepEqual(heard, ["a1", "b1", "c1", "c2"]);
  });
