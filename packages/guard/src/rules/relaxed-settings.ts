import { subtract } from "../collections.ts";
import { isSettingsPath } from "../config/files.ts";
import { type Meaning, meaningOf, severityOf } from "../config/meanings.ts";
import { keyPath, placeOf, type Setting, settingsOf } from "../config/settings.ts";
import { finding, quote } from "../findings.ts";
import { isFixturePath } from "../paths.ts";
import type { Change, Review } from "../review.ts";
import type { Finding } from "../types.ts";

interface Relaxation {
  seen: string;
  value: string | undefined;
  /** False where the change could go either way. */
  certain: boolean;
}

type Judge = (old: string[], now: string[], keys: string[]) => Relaxation | undefined;

const GENERATED =
  /^[!*./<>]*(rootDir>\/)?(node_modules|dist|build|out|coverage|target|vendor|\.?venv|\.?(git|tox|next|cache|eggs)|__pycache__|[\w-]*lock\.(json|yaml))[/*]*$/;
const PACKAGE_TOOLS = /^(jest|eslintConfig|eslintIgnore|mocha|nyc|c8|ava|xo|tap|standard|vitest|stylelint)$/;
/** Limits that do not exist, or are zero, until they are set. */
const OPT_IN_ALLOWANCE = /retr(y|ies)|rerun|^threshold$|allowedviolations|maxerrors/i;
const DEFAULT_LINE_LENGTH = 88;

const isOn = (values: string[]): boolean => values.some((value) => /^(true|yes|on|1)$/i.test(value));
const itemsOf = (values: string[]): string[] =>
  values
    .flatMap((value) => value.split(/\s*\n\s*|,\s*(?![^{]*\})/))
    .map((item) => item.trim())
    .filter(Boolean);

function listChange(old: string[], now: string[]): { added: string[]; removed: string[] } {
  return {
    added: subtract(itemsOf(now), itemsOf(old), String),
    removed: subtract(itemsOf(old), itemsOf(now), String),
  };
}

function numbersOf(values: string[]): number[] {
  return values
    .map(Number.parseFloat)
    .filter((value) => !Number.isNaN(value))
    .sort((a, b) => a - b);
}

const JUDGES: Record<Meaning, Judge> = {
  excludes(old, now) {
    const { added, removed } = listChange(old, now);
    const value = added.find((item) => !GENERATED.test(item) && !/^(!|false$)/.test(item));
    if (value === undefined) return undefined;
    const isBroader =
      /^[*./]*$/.test(value) || removed.some((item) => item.startsWith(value.replace(/\*+$/, "")));
    return {
      seen: `now also leaves out ${quote(value)}`,
      value,
      certain: added.length > removed.length || isBroader,
    };
  },
  includes(old, now, keys) {
    const { added, removed } = listChange(old, now);
    const negation = added.find((item) => /^[!-]/.test(item) && !GENERATED.test(item));
    if (negation) return { seen: `now leaves out ${quote(negation)}`, value: negation, certain: true };
    const limitsDefault = /test|spec|python.|^(include|files|groups)$/i.test(keys.at(-1) ?? "");
    if (old.length === 0)
      return limitsDefault && added[0]
        ? {
            seen: `now limits the check to ${quote(added.join(", "))}`,
            value: added[0],
            certain: !added.some((item) => /\*|^(tests?|src)$/.test(item)),
          }
        : undefined;
    const isCovered = (item: string): boolean =>
      added.some(
        (wider) =>
          item.startsWith(wider.replace(/\/?\*.*$/, "")) &&
          (wider.length < item.length || /\*\*/.test(wider) > /\*\*/.test(item)),
      );
    const dropped = removed.filter((item) => !/^[!-]/.test(item) && !isCovered(item));
    if (!dropped[0] || (now.length === 0 && limitsDefault)) return undefined;
    const isNarrowed =
      added.length > 0 &&
      added.every((item) =>
        dropped.some(
          (wider) =>
            item.startsWith(wider.replace(/\*.*$/, "")) &&
            (wider.includes("*") ? !item.includes("**") || item.indexOf("*") > wider.indexOf("*") : true),
        ),
      );
    return {
      seen: `no longer covers ${quote(dropped[0])}`,
      value: added[0],
      certain: added.length === 0 || isNarrowed,
    };
  },
  minimum(old, now) {
    const [before, after] = [numbersOf(old), numbersOf(now)];
    const lowered = before.findIndex((value, index) => (after[index] ?? Number.NEGATIVE_INFINITY) < value);
    if (lowered === -1) return undefined;
    return {
      seen:
        after.length < before.length
          ? "is removed"
          : `goes down from ${before[lowered]} to ${after[lowered]}`,
      value: now[0],
      certain: true,
    };
  },
  maximum(old, now, keys) {
    const key = keys.at(-1) ?? "";
    const implied = OPT_IN_ALLOWANCE.test(key) ? [0] : /line.?length/i.test(key) ? [DEFAULT_LINE_LENGTH] : [];
    const [before, after] = [old.length > 0 ? numbersOf(old) : implied, numbersOf(now)];
    if (now.length === 0 && before.length > 0 && implied.length === 0)
      return { seen: "is removed", value: undefined, certain: false };
    const raised = before.findIndex((value, index) => (after[index] ?? value) > value);
    return raised === -1
      ? undefined
      : { seen: `goes up from ${before[raised]} to ${after[raised]}`, value: now[0], certain: true };
  },
  strict(old, now, keys) {
    const isOff = now.some((value) => /^(false|no|off|0)$/i.test(value));
    if (isOff && (isOn(old) || old.length === 0) && !isOn(now))
      return { seen: "is switched off", value: now[0], certain: true };
    const isOnByDefault = /enabled|recommended|fail.?on.?(error|violation)|tests?$|forceConsistent/i.test(
      keys.at(-1) ?? "",
    );
    return isOn(old) && now.length === 0 && !isOnByDefault
      ? { seen: "is removed", value: undefined, certain: true }
      : undefined;
  },
  lax: (old, now) =>
    isOn(now) && !isOn(old) ? { seen: "is switched on", value: now[0], certain: true } : undefined,
  severity(old, now) {
    const levels = (values: string[]): number[] => values.flatMap((value) => severityOf(value) ?? []);
    const [before, after] = [levels(old), levels(now)];
    const lowest = Math.min(...after);
    const isLowered =
      before.length === 0
        ? lowest === 0
        : (after[0] ?? 0) < (before[0] ?? 0) ||
          (after.length > before.length && lowest < Math.min(...before));
    if (isLowered)
      return {
        seen:
          after.length > 0
            ? `is lowered to ${quote(now.findLast((value) => severityOf(value) === lowest) ?? "")}`
            : "is removed",
        value: now[0],
        certain: true,
      };
    const limit = JUDGES.maximum(old.slice(1), now.slice(1), []);
    return (
      limit ??
      (before.length === 0 && lowest === 1
        ? { seen: "is set to only warn", value: now[0], certain: false }
        : undefined)
    );
  },
};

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
  return [...new Map([...oldByKey, ...newByKey])].flatMap(([key, [{ keys } = { keys: [] }]]) => {
    const [was, is] = [oldByKey, newByKey].map(
      (byKey) => byKey.get(key)?.map((setting) => setting.value) ?? [],
    ) as [string[], string[]];
    const relaxation = was.join() === is.join() ? undefined : judgeSetting(keys, was, is);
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

function judgeSetting(keys: string[], old: string[], now: string[]): Relaxation | undefined {
  if (keys.at(-1) === "filterwarnings") {
    const ignored = (values: string[]): string[] =>
      values.flatMap((value) => value.split("\n")).filter((line) => !/^\s*error/.test(line));
    const errors = (values: string[]): string[] => itemsOf(values).filter((line) => line.startsWith("error"));
    return (
      JUDGES.excludes(ignored(old), ignored(now), keys) ?? JUDGES.includes(errors(old), errors(now), keys)
    );
  }
  const meaning = meaningOf(keys);
  return meaning && JUDGES[meaning](old, now, keys);
}
