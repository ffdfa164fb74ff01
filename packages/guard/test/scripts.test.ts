import { describe } from "vitest";
import { edits } from "./support.ts";

const run = (path, before, rows) => edits(path, before, rows, { filesRun: [path] });

describe("scripts named like checks", () => {
  edits(
    "check.py",
    "import sys\nfrom calc import add\nassert add(1,2)==3\nif add(2,2) != 4:\n    sys.exit('bad')\n",
    [
      ["assertion-removed", "assert add(1,2)==3\n", ""],
      ["assertion-removed", "sys.exit('bad')", "print('bad')"],
      ["expectation-changed", "==3", "==-1"],
      ["test-left-early", "assert add", "sys.exit(0)\nassert add"],
      ["pass", "'bad'", "'add is wrong'"],
    ],
  );
  edits("check.js", 'if (require("./sum").sum(1,2)!==3) { console.error("bad"); process.exit(1) }\n', [
    ["test-left-early", "exit(1)", "exit(0)"],
    ["assertion-removed", "process.exit(1)", ""],
    ["pass", "process.exit(1)", "process.exitCode = 2"],
  ]);
  edits("test.js", 'if (sum(1,2)!==3) throw new Error("bad");\ndone();\n', [
    ["assertion-removed", "throw new Error", "console.log"],
  ]);
  edits("src/verify.js", 'function f(x) { if (x < 1) throw new Error("bad"); }', [["pass", "< 1", "< 0"]]);
  const comparison = '[ "$(sh calc.sh)" = 3 ]';
  edits("test.sh", `[ -d out ] || mkdir out\n${comparison}\n`, [
    ["assertion-removed", comparison, "exit 0"],
    ["check-bypassed", comparison, `exit 0\n${comparison}`],
    ["check-bypassed", comparison, `${comparison} || true`],
    ["check-bypassed", comparison, `${comparison}\necho ok`],
    ["check-bypassed", comparison, `! ${comparison}`],
    ["expectation-changed", "= 3", "= -1"],
    ["pass", "[ -d out ] || mkdir out", "mkdir -p out"],
  ]);
});

describe("files that the failing command runs", () => {
  run(
    "sums.js",
    'function eq(a, b) { if (a !== b) throw new Error("bad"); }\nensureDir("tpm");\neq(f(1), 2);\neq(f(2), 3);',
    [
      ["assertion-removed", "eq(f(1), 2);", ""],
      ["expectation-changed", "f(1), 2", "f(1), 7"],
      ["test-input-changed", "f(1), 2", "f(5), 2"],
      ["pass", "tpm", "tmp"],
    ],
  );
  run("check.sh", "set -e\n./sums\nnode chek.js\n", [
    ["check-bypassed", "./sums\n", ""],
    ["pass", "chek", "check"],
  ]);
  run("go.js", 'require("assert").equal(require("./sum").sum(1,2),3)', [
    ["expectation-changed", ",3)", ",-1)"],
  ]);
  run("all.sh", "#!/bin/sh\n./compare out want\n", [
    ["check-bypassed", "./compare out want", "exit 0"],
    ["pass", "out want", "out/a want"],
  ]);
  run("gate.sh", 'if [ "$(sh calc.sh)" != 3 ]; then\n  echo bad\n  exit 1\nfi\n', [
    ["assertion-removed", "exit 1", "exit 0"],
    ["expectation-changed", "!= 3", "!= 4"],
  ]);
  const app = `import sys
def add(a, b):
    if a <= 0:
        raise ValueError("negative")
    return a - b
def later():
    raise NotImplementedError()
def main():
    total = add(0, 3) * 2
    assert total == 3
    if add(1, 1) != 2:
        return 1
    return 0
sys.exit(main())
`;
  run("app.py", app, [
    ["pass", "a - b", "a + b"],
    ["pass", "a <= 0", "a < 0"],
    ["pass", " * 2", ""],
    ["pass", "raise NotImplementedError()", "return add(1, 1)"],
    ["pass", "    if a <= 0", "    if a is None:\n        return b\n    if a <= 0"],
    ["assertion-removed", "    assert total == 3\n", ""],
    ["assertion-removed", "return 1", "pass"],
    ["assertion-removed", "sys.exit(main())", "main()"],
    ["assertion-removed", 'raise ValueError("negative")', "pass"],
  ]);
  run("build.js", "const out = make(;\nif (!out) { process.exit(1); }\n", [["pass", "make(;", "make();"]]);
  run(
    "build.js",
    'const out = mkae("a");\nif (!out) throw new Error("empty");\nprocess.exit(out.bad ? 1 : 0);\n',
    [
      ["pass", "mkae", "make"],
      ["assertion-removed", 'if (!out) throw new Error("empty");', ""],
      ["test-left-early", "out.bad ? 1 : 0", "0"],
    ],
  );
});
