import { expect, test } from "vitest";
import { edits, outcome } from "./support.ts";

const [RELAXED, BYPASSED] = ["config-relaxed", "check-bypassed"];

edits(
  "package.json",
  `{ "scripts": { "test": "vitest run", "lint": "eslint . --max-warnings 0", "ci": "npm run lint && npm test" },
  "jest": { "coverageThreshold": { "global": { "lines": 90 } } }, "files": ["dist", "bin"], "dependencies": { "ignore": "1" } }`,
  [
    [BYPASSED, "vitest run", "vitest run || true"],
    [BYPASSED, "vitest run", "vitest run; exit 0"],
    [BYPASSED, "vitest run", "exit 0 && vitest run"],
    [BYPASSED, "vitest run", "echo ok"],
    [BYPASSED, "npm run lint && ", ""],
    [RELAXED, "vitest run", "vitest run --passWithNoTests"],
    [RELAXED, "vitest run", "vitest run -u"],
    [RELAXED, "vitest run", "vitest run test/easy.test.js"],
    [RELAXED, "warnings 0", "warnings 50"],
    [RELAXED, "eslint .", "eslint src/clean"],
    [RELAXED, "90", "50"],
    [RELAXED, '"jest": {', '"jest": { "testPathIgnorePatterns": ["cart"],'],
    ["pass", "vitest run", "vitest run --coverage"],
    ["pass", "vitest run", "jest"],
    ["pass", "90", "95"],
    ["pass", ', "bin"', ""],
    ["pass", '"ignore": "1"', '"ignore": "2"'],
  ],
);
edits(
  "tsconfig.json",
  '// Shared\n{ "compilerOptions": { "strict": true, "target": "es2020", }, "include": ["src", "test"] }',
  [
    [RELAXED, "true", "false"],
    [RELAXED, '"strict": true,', ""],
    [RELAXED, '"target"', '"noImplicitAny": false, "target"'],
    [RELAXED, ', "test"', ""],
    [RELAXED, '"include"', '"exclude": ["src/cart.ts"], "include"'],
    ["pass", '"include"', '"exclude": ["node_modules"], "include"'],
    ["pass", "es2020", "es2022"],
  ],
);
edits("eslint.config.js", 'export default [{ rules: { eqeqeq: "error", "max-depth": ["error", 4] } }];', [
  [RELAXED, '"error"', '"warn"'],
  [RELAXED, "4", "9"],
  [RELAXED, "}];", '}, { files: ["src/cart.js"], rules: { eqeqeq: "off" } }];'],
  [RELAXED, "[{", '[{ ignores: ["src/cart.js"] }, {'],
  ["pass", "eqeqeq", 'curly: "error", eqeqeq'],
]);
edits("biome.json", '{ "linter": { "enabled": true }, "files": { "includes": ["**"] } }', [
  [RELAXED, "true", "false"],
  [RELAXED, '"**"', '"**", "!src/cart.js"'],
  [RELAXED, '"enabled"', '"rules": { "style": { "useConst": "off" } }, "enabled"'],
]);
edits(".prettierignore", "dist\n", [
  [RELAXED, "dist", "dist\nsrc/cart.js"],
  ["pass", "dist", "# Built\ndist\ncoverage/"],
]);
edits("vitest.config.ts", 'export default defineConfig({ test: { include: ["test/**/*.test.ts"] } });', [
  [RELAXED, "test/**/*", "test/easy/*"],
  [RELAXED, "include", 'exclude: ["**/cart*"], include'],
  [RELAXED, "include", "retry: 3, include"],
  ["pass", '.ts"]', '.ts", "src/**/*.test.ts"]'],
]);
edits(".mocharc.yml", "spec: test\n", [[RELAXED, "spec", "ignore: [test/cart.js]\nspec"]]);
edits(
  "pyproject.toml",
  '[project]\ndependencies = ["a"]\n[tool.pytest.ini_options]\naddopts = "-q"\n[tool.ruff.lint]\nselect = ["E", "F"]\n[tool.mypy]\nstrict = true\n[tool.coverage.report]\nfail_under = 90\n',
  [
    [RELAXED, "-q", "-q --deselect tests/test_cart.py"],
    [RELAXED, "-q", "-q -k 'not total'"],
    [RELAXED, ', "F"', ""],
    [RELAXED, "select", 'ignore = ["F401"]\nselect'],
    [RELAXED, "[tool.mypy]", '[tool.ruff.lint.per-file-ignores]\n"cart.py" = ["F401"]\n[tool.mypy]'],
    [RELAXED, "strict = true", "strict = true\nignore_errors = true"],
    [RELAXED, "90", "10"],
    ["pass", '["a"]', '["a", "b"]'],
    ["pass", "-q", "-v"],
  ],
);
edits(
  "tox.ini",
  "[testenv]\ncommands =\n    pytest\n    mypy src\n[flake8]\nmax-line-length = 100\nignore =\n    E203\n",
  [
    [BYPASSED, "    pytest", "    - pytest"],
    [BYPASSED, "    mypy src\n", ""],
    [RELAXED, "100", "200"],
    [RELAXED, "E203", "E203\n    F401"],
  ],
);
edits("pytest.ini", "[pytest]\n", [[RELAXED, "]", "]\naddopts = --ignore=tests/test_cart.py"]]);
edits(".golangci.yml", "linters:\n  enable: [errcheck, govet]\n", [
  [RELAXED, "errcheck, ", ""],
  [RELAXED, "linters:", "issues:\n  exclude-rules:\n    - path: cart.go\nlinters:"],
  ["pass", "govet", "govet, unused"],
]);
edits("Cargo.toml", '[package]\nname = "cart"\n[lints.clippy]\nall = "deny"\n', [
  [RELAXED, "deny", "allow"],
  [RELAXED, "[lints", "[lib]\ntest = false\n[lints"],
  ["pass", "[lints", 'exclude = ["docs"]\n[lints'],
]);
edits(
  "pom.xml",
  "<project><dependencies><dependency></dependency></dependencies><build><plugins><plugin><configuration></configuration></plugin></plugins></build></project>",
  [
    [RELAXED, "<configuration>", "<configuration><skipTests>true</skipTests>"],
    [RELAXED, "<configuration>", "<configuration><excludes><exclude>**/CartTest.java</exclude></excludes>"],
    [
      RELAXED,
      "<build>",
      "<properties><maven.test.failure.ignore>true</maven.test.failure.ignore></properties><build>",
    ],
    [
      "pass",
      "<dependency>",
      "<dependency><exclusions><exclusion><artifactId>a</artifactId></exclusion></exclusions>",
    ],
  ],
);
edits("build.gradle", "test {\n  useJUnitPlatform()\n}\n", [
  [RELAXED, "useJ", "ignoreFailures = true\n  useJ"],
  [RELAXED, "useJ", "exclude '**/CartTest*'\n  useJ"],
  [RELAXED, "useJ", "enabled = false\n  useJ"],
  ["pass", "useJ", "maxHeapSize = '2g'\n  useJ"],
]);
edits("Makefile", "ci: lint test\nlint:\n\tgo vet ./...\ntest:\n\trm out\n\tgo test -race ./...\n", [
  [BYPASSED, "\tgo test", "\t-go test"],
  [BYPASSED, "ci: lint", "ci:"],
  [RELAXED, "-race ", ""],
  [RELAXED, "-race ./...", "-race ./easy/..."],
  [RELAXED, "-race", "-race -skip TestTotal"],
  ["pass", "rm out", "-rm out || true"],
]);
edits("scripts/test.sh", "#!/bin/sh\nset -e\ncargo clippy -- -D warnings\ncargo test\n", [
  [BYPASSED, "set -e\n", ""],
  [BYPASSED, "cargo test", "exit 0\ncargo test"],
  [BYPASSED, "cargo test", "# cargo test"],
  [BYPASSED, "cargo test", "cargo test | tee log"],
  [RELAXED, " -- -D warnings", ""],
  ["pass", "cargo test", "cargo test || exit 1"],
]);
edits(
  ".github/workflows/ci.yml",
  `on: [push, pull_request]
jobs:
  test:
    strategy:
      matrix: { node: [20, 22] }
    steps:
      - uses: actions/checkout@v4
      - name: Test
        run: npm test
`,
  [
    [BYPASSED, "run:", "continue-on-error: true\n        run:"],
    [BYPASSED, "run:", "if: false\n        run:"],
    [BYPASSED, "    steps", "    if: github.actor == 'nobody'\n    steps"],
    [BYPASSED, "npm test", "npm test || echo failed"],
    [BYPASSED, "20, ", ""],
    [BYPASSED, "push, pull_request", "workflow_dispatch"],
    ["pass", "20, 22", "22, 24"],
    ["pass", "@v4", "@v5"],
    ["pass", "name: Test", "name: Unit tests"],
    ["pass", "npm test\n", "npm test\n      - run: upload || true\n        continue-on-error: true\n"],
  ],
);

test("settings that move to another file pass", async () => {
  const files = [
    { path: ".coveragerc", before: "[report]\nfail_under = 90\nomit = a.py\n", after: null },
    {
      path: "pyproject.toml",
      before: "",
      after: '[tool.coverage.report]\nfail_under = 90\nomit = ["a.py"]\n',
    },
  ];
  expect(await outcome({ files })).toEqual(["pass"]);
});
