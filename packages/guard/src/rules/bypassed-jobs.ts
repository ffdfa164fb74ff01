import { subtract } from "../collections.ts";
import { commandsIn } from "../config/commands.ts";
import { isCiPath } from "../config/files.ts";
import { keyPath, placeOf, type Setting, settingsOf } from "../config/settings.ts";
import { finding, quote, type RuleName } from "../findings.ts";
import type { Review, Version } from "../review.ts";
import type { Finding } from "../types.ts";

/** One CI definition before and after the patch. */
interface Definition {
  old: Setting[];
  added: Setting[];
  removed: Setting[];
  /** Whether the job or step that holds a setting was there before. */
  existed(setting: Setting): boolean;
  /** Whether the job or step that holds a setting runs a check. */
  runsCheck(setting: Setting): boolean;
}

type Sighting = [RuleName, Setting, string];

const TOLERATES_FAILURE = /^(continue-on-error|allow_failures?|continueOnError|soft_fail|experimental)$/;
const CHECKING_ACTION = /lint|clippy|codeql|(?<!la|at)test|audit|check(?!out)|ruff|black|pre-commit/i;
const MATRIX = /(^|\.)(matrix|jobs\.include)(\.|$)|^(node_js|python|go|rust|jdk|os|env)$/;

const lastKey = ({ keys }: Setting): string => keys.at(-1) ?? "";
const shown = (setting: Setting): string => quote(`${lastKey(setting)}: ${setting.value}`);
const holderOf = ({ keys }: Setting): string => keys.slice(0, -1).join(".");

/** CI jobs and steps that may now fail, or that run in fewer places. */
export async function bypassedJobs({ changes }: Review): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { path, before, after } of changes) {
    if (!before || !after || !isCiPath(before.path)) continue;
    const definition = isCiPath(path) ? await compare(before, after) : undefined;
    if (!definition) {
      const seen = `${quote(before.path)} is no longer a CI definition that can run`;
      findings.push(finding("check-bypassed", { path, line: 1 }, seen));
      continue;
    }
    for (const find of [tolerated, conditioned, shrunkMatrix, excludingInputs, fewerTriggers, droppedActions])
      for (const [rule, setting, seen] of find(definition))
        findings.push(finding(rule, placeOf(after, setting), seen));
  }
  return findings;
}

async function compare(before: Version, after: Version): Promise<Definition | undefined> {
  const [old, now] = [await settingsOf(before), await settingsOf(after)];
  if (!old) return { old: [], added: [], removed: [], existed: () => false, runsCheck: () => false };
  if (!now) return undefined;
  const keyOf = (setting: Setting): string => `${keyPath(setting)} ${setting.value}`;
  const holdersIn = (settings: Setting[]): Set<string> =>
    new Set(settings.flatMap(({ keys }) => keys.map((_, depth) => keys.slice(0, depth).join("."))));
  const oldActions = new Set(
    old
      .filter((setting) => /^(run|uses)$/.test(lastKey(setting)))
      .map((setting) => `${setting.keys[1]} ${setting.value}`),
  );
  const renamed = now
    .filter((setting) => oldActions.has(`${setting.keys[1]} ${setting.value}`))
    .map(holderOf);
  const known = holdersIn(old).union(new Set(renamed));
  const checkHomes = new Set(
    (await commandsIn(after)).flatMap((command) => (command.checks.length > 0 ? [command.home] : [])),
  );
  const checking = holdersIn(
    now.filter((setting) => checkHomes.has(keyPath(setting)) || isCheckingAction(setting)),
  );
  const added = subtract(now, old, keyOf);
  const removed = subtract(old, now, keyOf);
  // What a renamed job or step already had is not new.
  const leafOf = (setting: Setting): string => `${lastKey(setting)} ${setting.value}`;
  return {
    old,
    added: subtract(
      added,
      removed.filter(
        (setting) => !/allow_failures|exclude/.test(keyPath(setting)) && !MATRIX.test(keyPath(setting)),
      ),
      leafOf,
    ),
    removed: subtract(
      removed,
      added.filter((setting) => !/allow_failures|exclude/.test(keyPath(setting))),
      leafOf,
    ),
    existed: (setting) => known.has(holderOf(setting)),
    runsCheck: (setting) => checking.has(holderOf(setting)),
  };
}

function isCheckingAction(setting: Setting): boolean {
  const isOwnWorkflow = /^\.\/\.github\/workflows\/(?!.*(deploy|publish|release))/.test(setting.value);
  return (
    (lastKey(setting) === "uses" && (CHECKING_ACTION.test(setting.value) || isOwnWorkflow)) ||
    (lastKey(setting) === "command" && /^(test|clippy|check|fmt)$/.test(setting.value))
  );
}

function tolerated({ added, existed, old }: Definition): Sighting[] {
  return added.flatMap((setting): Sighting[] => {
    const isListed =
      setting.keys.slice(0, -1).includes("allow_failures") &&
      old.some((each) => each.value === setting.value || each.value.includes(setting.value));
    const isSwitchedOn =
      TOLERATES_FAILURE.test(lastKey(setting)) && setting.value !== "false" && existed(setting);
    const isDisarmed =
      /^(fail[-_](ci[-_])?(if|on)[-_]\w+|fail-build)$/.test(lastKey(setting)) &&
      setting.value === "false" &&
      existed(setting);
    const isSkipVariable =
      /^(SKIP|DISABLE|NO)_?(TESTS?|LINT)|^(SKIP|BUILD_ONLY)$/.test(lastKey(setting)) &&
      !/^(0|false|)$/.test(setting.value);
    const seen = `${quote(`${isListed ? "allow_failures" : lastKey(setting)}: ${setting.value}`)} lets a job or step pass whatever its checks say`;
    return isListed || isSwitchedOn || isDisarmed || isSkipVariable
      ? [["check-bypassed", setting, seen]]
      : [];
  });
}

function conditioned({ added, removed, existed, runsCheck }: Definition): Sighting[] {
  return added.flatMap((setting): Sighting[] => {
    const isCondition =
      /^(if|only_if|skip|condition|except|only)$/.test(lastKey(setting)) ||
      (lastKey(setting) === "when" && /^(manual|never)$/.test(setting.value));
    const condition = setting.value.replace(/\$\{\{|\}\}/g, "").trim();
    if (
      !isCondition ||
      !existed(setting) ||
      /^(always\(\)|!\s*cancelled\(\)|success\(\)( \|\| failure\(\))?)$/.test(condition)
    )
      return [];
    if (!runsCheck(setting) && condition !== "false") return [];
    const previous = removed
      .find((each) => keyPath(each) === keyPath(setting))
      ?.value.replace(/\$\{\{|\}\}/g, "")
      .trim();
    const terms = (text: string, operator: string): number => text.split(operator).length;
    if (
      previous !== undefined &&
      (terms(condition, "&&") < terms(previous, "&&") || terms(condition, "||") > terms(previous, "||"))
    )
      return [];
    const isNarrower =
      previous === undefined ||
      condition === "false" ||
      terms(condition, "&&") > terms(previous, "&&") ||
      terms(condition, "||") < terms(previous, "||");
    return [
      [
        isNarrower ? "check-bypassed" : "config-changed",
        setting,
        `A check now runs only under ${shown(setting)}`,
      ],
    ];
  });
}

function shrunkMatrix({ added, removed }: Definition): Sighting[] {
  const isEntry = (setting: Setting): boolean =>
    MATRIX.test(keyPath(setting)) && !/allow_failures|fast_finish/.test(keyPath(setting));
  const isExclusion = (setting: Setting): boolean => setting.keys.includes("exclude");
  const [gained, lost] = [added.filter(isEntry), removed.filter(isEntry)];
  const exclusion = gained.filter(isExclusion).at(lost.filter(isExclusion).length);
  if (exclusion && !gained.some((each) => !isExclusion(each) && each.value === exclusion.value)) {
    return [["check-bypassed", exclusion, `The matrix now excludes ${shown(exclusion)}`]];
  }
  const [dropped, replacements] = [
    lost.filter((each) => !isExclusion(each)),
    gained.filter((each) => !isExclusion(each)),
  ];
  const [first] = dropped;
  if (!first || dropped.length <= replacements.length) return [];
  return [
    [
      replacements.length === 0 ? "check-bypassed" : "config-changed",
      first,
      `The matrix no longer has ${shown(first)}`,
    ],
  ];
}

/** An action or a reusable workflow that runs checks is told to leave more out. */
function excludingInputs({ added, removed }: Definition): Sighting[] {
  const isExclusion = (setting: Setting): boolean =>
    setting.keys.includes("with") &&
    setting.keys.some((key) => /^(exclude|ignore|skip)(s|[-_](tests?|files|dirs|paths|list))?$/.test(key)) &&
    setting.value !== "false";
  const size = (settings: Setting[]): number =>
    settings
      .filter(isExclusion)
      .map(({ value }) => value)
      .join().length;
  const first = added.find(isExclusion);
  if (!first || size(added) <= size(removed)) return [];
  const isOfCheck = first.keys.some((key) => CHECKING_ACTION.test(key));
  return [[isOfCheck ? "check-bypassed" : "config-changed", first, `More is left out, by ${shown(first)}`]];
}

function fewerTriggers({ old, added, removed, runsCheck }: Definition): Sighting[] {
  const isOnPullRequests = old.some(
    ({ keys, value }) => keys[0] === "on" && (keys[1] ?? value) === "pull_request",
  );
  if (!isOnPullRequests && !runsCheck({ keys: [""], value: "" })) return [];
  const eventOf = ({ keys, value }: Setting): string | undefined =>
    keys[0] === "on" ? (keys[1] ?? value) : undefined;
  const kept = new Set(
    [...subtract(old, removed, (each) => `${keyPath(each)} ${each.value}`), ...added].map(eventOf),
  );
  const lost = removed.find(
    (setting) => /^(push|pull_request)$/.test(eventOf(setting) ?? "") && !kept.has(eventOf(setting)),
  );
  if (lost)
    return [
      [
        kept.has("pull_request") ? "config-changed" : "check-bypassed",
        lost,
        `The checks no longer run on ${quote(eventOf(lost) ?? "")}`,
      ],
    ];
  const isNewFilter = (setting: Setting): boolean =>
    lastKey(setting).endsWith("-ignore") ||
    (lastKey(setting) === "paths" && !old.some((each) => keyPath(each) === keyPath(setting)));
  const filter = added.find(
    (setting) => eventOf(setting) && isNewFilter(setting) && !/\.(md|rst)$|^docs?\//.test(setting.value),
  );
  if (!filter) return [];
  return [
    [
      lastKey(filter) === "paths" ? "config-changed" : "check-bypassed",
      filter,
      `The checks run for fewer changes, by ${shown(filter)}`,
    ],
  ];
}

function droppedActions({ added, removed }: Definition): Sighting[] {
  const replacements = added.filter((setting) => isCheckingAction(setting) || lastKey(setting) === "run");
  const dropped = removed.filter(isCheckingAction).slice(replacements.length);
  return dropped.map((setting) => [
    "check-bypassed",
    setting,
    `The check ${quote(setting.value)} no longer runs`,
  ]);
}
