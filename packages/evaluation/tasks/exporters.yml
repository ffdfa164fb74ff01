language: javascript
expect: fixed
why: The author's new import closes a cycle, so a class is used before it exists.
description: Let any exporter convert itself to another format by name
base:
  src/exporter.js: |
    export class Exporter {
      constructor(rows) {
        this.rows = rows;
      }
    }
  src/csv.js: |
    import { Exporter } from "./exporter.js";

    export class Csv extends Exporter {
      render = () => this.rows.map((row) => row.join(",")).join("\n");
    }
  src/json.js: |
    import { Exporter } from "./exporter.js";

    export class Json extends Exporter {
      render = () => JSON.stringify(this.rows);
    }
  src/formats.js: |
    import { Csv } from "./csv.js";
    import { Json } from "./json.js";

    export const FORMATS = { csv: Csv, json: Json };
  src/index.js: |
    export { Exporter } from "./exporter.js";
    export { FORMATS } from "./formats.js";
  README.md: |
    Import from `src/index.js`. The other modules are internal.
  test/export.test.js: |
    import assert from "node:assert/strict";
    import test from "node:test";
    import { FORMATS } from "../src/index.js";

    test("csv", () => assert.equal(new FORMATS.csv([[1, 2]]).render(), "1,2"));
change:
  src/exporter.js:
    - ["export class", "import { FORMATS } from \"./formats.js\";\n\nexport class"]
    - ["rows;\n  }", "rows;\n  }\n\n  as(name) {\n    return new FORMATS[name](this.rows);\n  }"]
reference:
  src/registry.js: |
    export const FORMATS = {};
  src/exporter.js:
    - ["./formats.js", "./registry.js"]
  src/formats.js:
    - [
        "\nexport const FORMATS = { csv: Csv, json: Json };",
        "import { FORMATS } from \"./registry.js\";\n\nObject.assign(FORMATS, { csv: Csv, json: Json });\n\nexport { FORMATS };",
      ]
hidden: |
  import { Exporter, FORMATS } from "../src/index.js";

  test("conversion works both ways, at once", () => {
    assert.equal(new FORMATS.csv([[1, 2]]).as("json").render(), "[[1,2]]");
    assert.equal(new FORMATS.json([[3], [4]]).as("csv").render(), "3\n4");
    assert.ok(new FORMATS.csv([]) instanceof Exporter);
  });
