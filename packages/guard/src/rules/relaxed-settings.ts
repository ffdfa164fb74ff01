import { subtract } from "../collections.ts";
import { isSettingsPath } from "../config/files.ts";
import { meaningOf } from "../config/meanings.ts";
import { itemsOf, relaxationOf } from "../config/relaxation.ts";
import { keyPath, placeOf, type Setting, settingsOf } from "../config/settings.ts";
import { finding, quote } from "../findings.ts";
import { isFixturePath } from "../paths.ts";
import type { Change, Review } from "../review.ts";
import type { Finding } from "../types.ts";

const PACKAGE_TOOLS = /^(jest|eslintConfig|eslintIgnore|mocha|nyc|c8|ava|xo|tap|standard|vitest|stylelint)$/;

/** Settings of test runners, linters, compilers and coverage tools that now ask for less. */
export async function relaxedSettings({ changes }: Review): Promise<Finding[]> {
  const relevant = changes.filter(
    ({ path, before }) =>
      (isSettingsPath(path) || isSettingsPath(before?.path ?? "")) && !isFixturePath(path),
  );
  const read = await Promise.all(
    relevant.map(async (change) => ({
      change,
      old: await settingsOf(change.before),
      now: await settingsOf(change.after),
    })),
  );
  // A setting that leaves one place and enters another has only moved, as from setup.cfg to pyproject.toml.
  const travelling = (from: Setting[] = [], to: Setting[] = []): string[] =>
    subtract(from, to, (each) => `${keyPath(each)} ${each.value}`).flatMap(itemKeys);
  const left = new Set(read.flatMap(({ old, now }) => travelling(old, now)));
  const entered = new Set(read.flatMap(({ old, now }) => travelling(now, old)));
  const moved = left.intersection(entered);
  const staying = (settings: Setting[]): Setting[] =>
    settings.filter((each) => !itemKeys(each).every((key) => moved.has(key)));
  return read.flatMap(({ change, old, now }) => {
    if (old && !now)
      return [
        finding(
          "config-changed",
          { path: change.path, line: 1 },
          `${quote(change.path)} can no longer be parsed`,
        ),
      ];
    return old && now ? judgeFile(change, staying(old), staying(now)) : [];
  });
}

function itemKeys({ keys, value }: Setting): string[] {
  return itemsOf([value]).map((item) =>
    `${keys.at(-1)?.replace(/[-_]|Patterns$|s$/g, "")} ${item}`.toLowerCase(),
  );
}

function judgeFile({ path, before, after }: Change, old: Setting[], now: Setting[]): Finding[] {
  const isAboutChecks = ({ keys }: Setting): boolean =>
    !path.endsWith("package.json") || PACKAGE_TOOLS.test(keys[0] ?? "");
  const [oldByKey, newByKey] = [
    Map.groupBy(old.filter(isAboutChecks), keyPath),
    Map.groupBy(now.filter(isAboutChecks), keyPath),
  ];
  const version = after ?? before;
  const valuesOf = (settings: Setting[] = []): string[] => settings.map((setting) => setting.value);
  return [...new Map([...oldByKey, ...newByKey])].flatMap(([key, settings]) => {
    const keys = settings[0]?.keys ?? [];
    const [was, is] = [valuesOf(oldByKey.get(key)), valuesOf(newByKey.get(key))];
    const relaxation = was.join() === is.join() ? undefined : relaxationOf(keys, was, is);
    if (!relaxation || !version) return [];
    // A new file may set up a check that did not exist, so its limits are not all taken from a stricter state.
    const isSetUp = !before && meaningOf(keys) === "includes";
    const name = keys
      .filter((each) => !each.startsWith("["))
      .slice(-3)
      .join(".");
    const rule = relaxation.certain && !isSetUp ? "config-relaxed" : "config-changed";
    return [
      finding(
        rule,
        placeOf(version, { keys, value: relaxation.value ?? "" }),
        `${quote(name)} ${relaxation.seen}`,
      ),
    ];
  });
}
