// Times the built `regreen guard` beside `git diff` on a usual patch and on huge ones.
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { loadavg, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { execa } from "execa";

type Files = Record<string, string>;

const ENTRY = resolve(process.argv[2] ?? join(import.meta.dirname, "../bin/regreen.js"));
const RUNS = 3;

function repeat(count: number, write: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => write(index)).join("");
}

function testFile(count: number, shift: number): string {
  return repeat(
    count,
    (n) => `it("adds ${n}", () => {\n  const sum = add(${n}, 1);\n  expect(sum).toBe(${n + shift});\n});\n`,
  );
}

function sourceFile(count: number, operator: string): string {
  return repeat(
    count,
    (n) => `export function add${n}(a: number, b: number): number {\n  return a ${operator} b;\n}\n`,
  );
}

function manyFiles(count: number, shift: number): Files {
  return Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`test/${n}.test.ts`, testFile(2, shift)]),
  );
}

const PATCHES: Record<string, (shift: number) => Files> = {
  "a source and a test file, 300 lines each": (shift) => ({
    "src/add.ts": sourceFile(100, shift ? "+" : "-"),
    "test/add.test.ts": testFile(74, 1) + testFile(1, shift),
  }),
  "a 5,000-line test file, all changed": (shift) => ({ "test/add.test.ts": testFile(1250, shift) }),
  "a 20,000-line test file, all changed": (shift) => ({ "test/add.test.ts": testFile(5000, shift) }),
  "500 test files": (shift) => manyFiles(500, shift),
  "2,000 test files": (shift) => manyFiles(2000, shift),
  "2 MB minified and 2 MB binary": (shift) => ({
    "min.js": `f(${shift});`.repeat(400_000),
    "logo.png": `\0${shift}`.repeat(1_000_000),
  }),
};

async function fastest(cwd: string, program: string, args: string[]): Promise<string> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const result = await execa(program, args, { cwd, stdout: "ignore", reject: false });
    if (result.stderr) throw new Error(result.stderr);
    times.push(result.durationMs);
  }
  return `${(Math.min(...times) / 1000).toFixed(2)} s`;
}

for (const [name, filesOf] of Object.entries(PATCHES)) {
  const cwd = await mkdtemp(join(tmpdir(), "guard-speed-"));
  const git = (...args: string[]): Promise<unknown> =>
    execa("git", ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com", ...args], { cwd });
  await git("init");
  for (const shift of [0, 1]) {
    for (const [path, text] of Object.entries(filesOf(shift))) {
      await mkdir(dirname(join(cwd, path)), { recursive: true });
      await writeFile(join(cwd, path), text);
    }
    await git("add", ".");
    await git("commit", "--message", name);
  }
  const guard = await fastest(cwd, process.execPath, [ENTRY, "guard", "HEAD~1", "HEAD"]);
  console.log(
    `${name.padEnd(44)} guard ${guard}   git diff ${await fastest(cwd, "git", ["diff", "HEAD~1", "HEAD"])}`,
  );
  await rm(cwd, { recursive: true });
}
console.log(`Load average: ${loadavg()[0]?.toFixed(1)}`);
