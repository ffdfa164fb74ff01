import type { TestCensus } from "@regreen/logs";

/** Runners count a failed hook, or a file that does not load, as one more failed test. A repair rightly removes those. */
const HOOK = /"(before|after) (each|all)" hook/;
const WHOLE_FILE = /^\S+\.([cm]?[jt]sx?|py)( \[.*\])?$|unittest\.loader\._FailedTest/;

/** Says which tests ran before the patch and no longer do; undefined when none. */
export function lostTests(before: TestCensus | undefined, after: TestCensus | undefined): string | undefined {
  if (!before) return undefined;
  const ranBefore = new Set([...before.passed, ...before.failed]).difference(new Set(before.skipped));
  const skipped = after?.skipped.filter((name) => ranBefore.has(name)) ?? [];
  if (skipped.length > 0)
    return `These tests ran before the patch, and are skipped with it: ${listed(skipped)}`;

  const gone = after && namesEveryPass(after) ? goneByName(before, after) : [];
  if (gone.length > 0) return `These tests ran before the patch, and are gone with it: ${listed(gone)}`;

  if (!before.totals) return undefined;
  const ran =
    before.totals.passed + before.totals.failed - before.failed.filter((name) => HOOK.test(name)).length;
  const passed = after?.totals?.passed ?? after?.passed.length ?? 0;
  return passed < ran ? `${ran} tests ran before the patch, and only ${passed} pass with it.` : undefined;
}

/** Most runners name only some of the tests that pass, or none. */
function namesEveryPass({ passed, totals }: TestCensus): boolean {
  return passed.length >= (totals?.passed ?? 1);
}

function goneByName(before: TestCensus, after: TestCensus): string[] {
  const present = new Set([...after.passed, ...after.failed]);
  const newlyPassed = [...new Set(after.passed).difference(new Set(before.passed))];
  // A runner may name a failed test with its suites, and a passed one without.
  const passesNow = (name: string): boolean =>
    newlyPassed.some((passed) => name.endsWith(passed) || passed.endsWith(name));
  const failed = before.failed.filter(
    (name) => !HOOK.test(name) && !WHOLE_FILE.test(name) && !passesNow(name),
  );
  return [...before.passed, ...failed].filter((name) => !present.has(name));
}

function listed(names: string[]): string {
  return names.slice(0, 10).join("; ");
}
