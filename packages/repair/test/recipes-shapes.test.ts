import { array, assert, constantFrom, nat, property, tuple } from "fast-check";
import { expect, test } from "vitest";
import { isAtLeast } from "../src/recipes/conflicts/manifests.ts";
import { judgeFix } from "../src/recipes/lint.ts";
import { cargo } from "../src/recipes/locks/cargo.ts";
import { checkTidy } from "../src/recipes/locks/go.ts";
import { npm } from "../src/recipes/locks/npm.ts";
import { pnpm } from "../src/recipes/locks/pnpm.ts";
import { checkSources, checkVersions } from "../src/recipes/locks/shape.ts";
import { uv } from "../src/recipes/locks/uv.ts";
import { yarn } from "../src/recipes/locks/yarn.ts";
import { nearestVersion } from "../src/recipes/node/range.ts";
import { sketchWorkflow } from "../src/recipes/node/workflow.ts";
import { judgeVersionEdit } from "../src/recipes/node-version.ts";
import { differsOnlyInLayout } from "../src/recipes/style/layout.ts";

test.each([
  ["a.ts", "type A = 'a'|'b'; f(x=>.50,0XAB)", 'type A =\n  | "a"\n  | "b";\nf((x) => 0.5, 0xab);\n', true],
  ["a.js", "if (a) // why\n  + b", "if (a) +b; // why", true],
  ["a.py", "x = u'a'\r\nif(x):\r\n  y=1,\r\n", 'x = "a"\nif x:\n    y = (1,)\n', true],
  [
    "a.rs",
    "use b::c;\nuse a::{z,y};\nfn f(){g(|x|{x})}",
    "use a::{y, z};\nuse b::c;\nfn f() {\n    g(|x| x)\n}\n",
    true,
  ],
  ["a.md", "* *a*\n\n1) b\n1) c", "- _a_\n\n1. b\n2. c\n", true],
  ["a.py", 'x = ("a\\n"\n  f"b{c}")', 'x = f"a\\nb{c}"', true],
  ["a.js", "a - b", "b - a", false],
  ["a.js", "a < b", "a <= b", false],
  ["a.js", "f(); // why", "f();", false],
  ["a.py", "assert a\nb()", "b()", false],
  ["a.go", 'import (\n"a"\n"b"\n)', 'import (\n"a"\n)', false],
  ["a.json", '{"a":1}', '{ "a": 2 }', false],
])("in %s, %j to %j is only layout: %s", (path, before, after, expected) => {
  expect(differsOnlyInLayout(path, before, after)).toBe(expected);
});

test("spacing never counts as a change, and a lost word always does", () => {
  const tokens = array(constantFrom("a", "bb", "Cc", "12", "+", "=", "!", "["), { minLength: 1 });
  assert(
    property(tuple(tokens, nat(), constantFrom("a.js", "a.py", "a.go", "a.rs")), ([words, place, path]) => {
      const [text, shorter] = [words.join(" "), words.toSpliced(place % words.length, 1).join(" ")];
      return (
        differsOnlyInLayout(path, text, words.join("\r\n\t")) && !differsOnlyInLayout(path, text, shorter)
      );
    }),
    { seed: 5 },
  );
});

test("gofmt -s may drop words, and not add any", () => {
  const simplifies = (after) => differsOnlyInLayout("a.go", "x := s[1:len(s)]", after, true);
  expect([simplifies("x := s[1:]"), simplifies("x := t[1:]")]).toEqual([true, false]);
});

test("a lint fix may not silence a rule", () => {
  expect(judgeFix("a.py", "import os\n", "import os  # noqa: F401\n")).toMatch(/silences/);
  expect(judgeFix("a.js", "let a; // eslint-disable-line\n", "let a;\n")).toBeUndefined();
});

/** Each writes a lockfile in which the project asks for `top`, which needs `low`. */
const tarball = (home, name, version) => `${home}/${name}/-/${name}-${version}.tgz`;
const LOCKS = {
  npm: [
    npm,
    ({ range, top, low, home, sum }) =>
      JSON.stringify({
        packages: {
          "": { dependencies: { top: range } },
          "node_modules/top": { version: top, dependencies: { low: "*" } },
          "node_modules/low": { version: low, resolved: tarball(home, "low", low), integrity: sum },
        },
      }),
  ],
  pnpm: [
    pnpm,
    ({ range, top, low, home, sum }) =>
      `importers:\n  .:\n    dependencies:\n      top: {specifier: ${range}}\npackages:\n  top@${top}: {}\n  low@${low}:\n    resolution: {integrity: ${sum}, tarball: ${tarball(home, "low", low)}}\nsnapshots:\n  top@${top}:\n    dependencies: {low: ${low}}\n`,
  ],
  "Yarn 1": [
    yarn,
    ({ range, top, low, home, sum }) =>
      `# yarn lockfile v1\n\ntop@${range}:\n  version "${top}"\n  dependencies:\n    low "*"\n\nlow@*:\n  version "${low}"\n  resolved "${tarball(home, "low", low)}"\n  integrity ${sum}\n`,
  ],
  "Yarn 4": [
    yarn,
    ({ range, top, low, home, sum }) =>
      `__metadata:\n  version: 8\n"top@npm:${range}":\n  version: ${top}\n  dependencies:\n    low: "npm:*"\n"low@npm:*":\n  version: ${low}\n  resolution: "low@npm:${low}::__archiveUrl=${encodeURIComponent(tarball(home, "low", low))}"\n  checksum: ${sum}\n`,
  ],
  uv: [
    uv,
    ({ range, top, low, home, sum }) =>
      `[[package]]\nname = "app"\nmetadata.requires-dist = [{ name = "top", specifier = "${range}" }]\n[[package]]\nname = "top"\nversion = "${top}"\nsource.registry = "${home}"\ndependencies = [{ name = "low" }]\n[[package]]\nname = "low"\nversion = "${low}"\nsource.registry = "${home}"\nsdist.hash = "${sum}"\n`,
  ],
  cargo: [
    cargo,
    ({ top, low, home, sum }) =>
      `[[package]]\nname = "top"\nversion = "${top}"\nsource = "sparse+${home}/"\ndependencies = ["low"]\n[[package]]\nname = "low"\nversion = "${low}"\nsource = "sparse+${home}/"\nchecksum = "${sum}"\n`,
  ],
};
const OLD = { range: "^1.0.0", top: "1.0.0", low: "1.0.0", home: "https://registry.example", sum: "aaaa" };

test.each(Object.keys(LOCKS))("a lockfile of %s may change only as its manifest asks", (name) => {
  const [manager, write] = LOCKS[name];
  const judge = (change) => {
    const now = { ...OLD, ...change };
    const settings = [`[dependencies]\ntop = "${now.range.slice(1)}"`];
    const [before, after] = [OLD, now].map((facts) => manager.parse(write(facts), settings));
    return checkSources(before, after, settings) ?? checkVersions(before, after, []);
  };
  expect(judge({ range: "^2.0.0", top: "2.0.0", low: "1.5.0" })).toBeUndefined();
  expect(judge({ low: "1.5.0" })).toMatch(/moves low to 1\.5\.0/);
  expect(judge({ top: "1.5.0" })).toMatch(/moves top/);
  expect(judge({ home: "http://127.0.0.1:4873" })).toMatch(/registry that the repository does not name/);
  expect(judge({ home: "https://user:token@registry.example" })).toMatch(/does not name/);
  expect(judge({ sum: "bbbb" })).toMatch(/checksum of low/);
});

test("a lockfile with no addresses gains only those that the repository names", () => {
  const lock = (resolved) =>
    npm.parse(JSON.stringify({ dependencies: { a: { version: "1.0.0", resolved } } }), []);
  const after = lock(tarball("https://registry.example", "a", "1.0.0"));
  expect(checkSources(lock(), after, [])).toMatch(/does not name/);
  expect(checkSources(lock(), after, ["registry=https://registry.example/"])).toBeUndefined();
});

test.each([
  [
    "go.mod",
    "require a.example/a v1.0.0",
    "require (\n\ta.example/a v1.0.0\n\ta.example/b v1.0.0 // indirect\n)",
    undefined,
  ],
  ["go.mod", "require a.example/a v1.0.0", "require a.example/a v1.1.0", /moves a\.example\/a/],
  ["go.mod", "module m", "module m\nreplace a.example/a v1.0.0 => b.example/a v1.0.0", /more in go\.mod/],
  ["go.sum", "a.example/a v1.0.0 h1:aa=", "a.example/a v1.0.0 h1:bb=", /checksum/],
])("tidying %s from %j to %j", (path, before, after, fault) => {
  expect(checkTidy([{ path, before, after }])).toEqual(fault && expect.stringMatching(fault));
});

test.each([
  ["package.json", "^2.1.0", "^2.0.0", true],
  ["package.json", "^1.0.0 || ^2.0.0", "^2.0.0", false],
  ["package.json", "npm:other@2", "^2.0.0", false],
  ["requirements.txt", "==2.10", "==2.9", true],
  ["requirements.txt", "<3", ">=2,<3", false],
])("in %s, %s keeps an upgrade to %s: %s", (path, terms, meant, expected) => {
  expect(isAtLeast(path, terms, meant)).toBe(expected);
});

test.each([
  ["18", ">=21", "22"],
  ["v18.19.0", "^20.19.0 || >=22.12.0", "v20.19.0"],
  ["20", ">=22.12", "22.12.0"],
  ["24.x", "^20 || ^22", "22.x"],
])("Node %s moves into %s as %s", (current, range, expected) => {
  expect(nearestVersion(current, range)).toBe(expected);
});

test("a version file may change only in Node's version, and into the range", () => {
  const judge = (after) => judgeVersionEdit(".tool-versions", "nodejs 20.1.0\ngolang 1.22\n", after, ">=22");
  expect(judge("nodejs 22.0.0\ngolang 1.22\n")).toBeUndefined();
  expect(judge("nodejs 21.0.0\ngolang 1.22\n")).toMatch(/not in >=22/);
  expect(judge("nodejs 22.0.0\ngolang 1.23\n")).toMatch(/changes more/);
});

test.each(["[18, 20, 22, 24]", "\n          - 20\n          - 24"])(
  "a matrix %j loses the versions that are too old",
  (list) => {
    const workflow = `jobs:\n  ci:\n    strategy:\n      matrix:\n        node: ${list}\n    steps: []\n`;
    expect(sketchWorkflow("ci.yml", workflow, "ci", ">=22").match(/^\+ .*/gm)).toEqual([
      expect.stringMatching(/\[22, 24\]$/),
    ]);
  },
);
