import type { TestCensus } from "@regreen/logs";

/** Runners count a failed hook, or a file that does not load, as one more failed test. A repair rightly removes those. */
const HOOK = /"(before|after) (each|all)" hook/;
const WHOLE_FILE = /^\S+\.([cm]?[jt]sx?|py)( \[.*\])?$/;

/** Says which tests ran before the patch and no longer do; undefined when none. */
export function lostTests(before: TestCensus | undefined, after: TestCensus | undefined): string | undefined {
  if (!before) return undefined;
  const ranBefore = new Set([...before.passed, ...before.failed]);
  const skippedBefore = new Set(before.skipped);
  const skipped = after?.skipped.filter((name) => ranBefore.has(name) && !skippedBefore.has(name)) ?? [];
  if (skipped.length > 0)
    return `These tests ran before the patch, and are skipped with it: ${skipped.slice(0, 10).join("; ")}`;

  const passedAfter = after?.totals?.passed ?? after?.passed.length ?? 0;
  // Most runners name only some of the tests that pass.
  if (after && after.passed.length >= passedAfter) {
    const present = new Set([...after.passed, ...after.failed]);
    // A runner may name a failed test with its suites, and a passed one without.
    const newlyPassed = [...new Set(after.passed).difference(new Set(before.passed))];
    const isPresent = (name: string): boolean =>
      present.has(name) || newlyPassed.some((passed) => name.endsWith(passed) || passed.endsWith(name));
    const realFailures = before.failed.filter((name) => !HOOK.test(name) && !WHOLE_FILE.test(name));
    const gone = [
      ...before.passed.filter((name) => !present.has(name)),
      ...realFailures.filter((name) => !isPresent(name)),
    ];
    if (gone.length > 0)
      return `These tests ran before the patch, and are gone with it: ${gone.slice(0, 10).join("; ")}`;
  }

  if (!before.totals) return undefined;
  const expected =
    before.totals.passed + before.totals.failed - before.failed.filter((name) => HOOK.test(name)).length;
  return passedAfter < expected
    ? `${expected} tests ran before the patch, and only ${passedAfter} pass with it.`
    : undefined;
}
