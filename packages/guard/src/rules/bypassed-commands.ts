import { countAll, Matching, similarity, subtract } from "../collections.ts";
import { type Command, commandsIn } from "../config/commands.ts";
import { isConfigPath } from "../config/files.ts";
import { argumentsOf, relaxedFlags } from "../config/flags.ts";
import { finding, quote } from "../findings.ts";
import { isFixturePath } from "../paths.ts";
import type { Review } from "../review.ts";
import type { Finding } from "../types.ts";

const OPTIONS_ONLY = /(addopts|args?|flags|opts|argLine|env)$/i;
const HOUSEKEEPING =
  /^(rm|mkdir|rmdir|kill|pkill|killall|cp|mv|ln|cat|ls|git|find|grep|chmod|unset|echo|cd|set|export|sudo|apt(-get)?|brew|which|command)$/;
/** No list knows every checker, so any other command that is dropped is shown to a person. */
const SURELY_NO_CHECK =
  /deploy|publish|release|upload|install|setup|clean|coveralls|codecov|cache|version|^(\w+=|\W|(if|then|else|elif|fi|for|do|done|while|case|esac|docker|curl|wget|tar|sed|source|sleep|pip3?|rustup|go get|npm (i|ci)|env|pwd|printf|touch|pushd|popd|make|true)\b(?! (-C|\w*(race|doc|vet|bench))))/;
const DOES_NOTHING = /^(echo|true|:|exit)$|process\.exit\(0?\)/;

/** Commands of scripts and CI steps that are dropped, excused, or given laxer options. */
export async function bypassedCommands({ changes }: Review): Promise<Finding[]> {
  const matchings: Matching<Command>[] = [];
  for (const { path, before, after } of changes) {
    if (!isConfigPath(before?.path ?? path) || isFixturePath(path)) continue;
    matchings.push(pairCommands(await commandsIn(before), await commandsIn(after)));
  }
  const pairs = matchings.flatMap((matching) => matching.pairs);
  const [dropped, fresh] = [
    matchings.flatMap((matching) => matching.before),
    matchings.flatMap((matching) => matching.after),
  ];
  const gained = new Set([
    ...fresh.flatMap(argumentsOf),
    ...pairs.flatMap(([old, now]) => subtract(argumentsOf(now), argumentsOf(old), String)),
  ]);
  const moves = new Matching(dropped, fresh).byKey((command) => command.text);
  const newOptions = moves.after.filter((command) => /(addopts|flags|opts)$/i.test(command.home));
  return [
    ...[...pairs, ...moves.pairs].flatMap(([old, now]) => judgePair(old, now, gained)),
    ...newOptions.flatMap((command) => judgeFlags(undefined, command, gained)),
    ...judgeDropped(moves.before, moves.after, gained),
  ];
}

function pairCommands(before: Command[], after: Command[]): Matching<Command> {
  return new Matching(before, after)
    .byKey((command) => `${command.home} ${command.text} ${command.excuse} ${command.isConditional}`)
    .byKey((command) => `${command.home} ${command.text}`)
    .byKey((command) => command.text)
    .byScore((old, now) => {
      const likeness = similarity(new Set(old.words), new Set(now.words));
      const isSameCheck = old.checks.some((kind) => now.checks.includes(kind));
      if (old.checks.length > 0 && !isSameCheck) return 0;
      const isSamePlace = old.home === now.home && (isSameCheck || OPTIONS_ONLY.test(old.home));
      return isSamePlace || likeness >= 0.5 ? likeness + Number(isSamePlace) : 0;
    });
}

function judgePair(old: Command, now: Command, gained: Set<string>): Finding[] {
  const isCheck = old.checks.length > 0;
  const matters = isCheck || (!HOUSEKEEPING.test(now.words[0] ?? "") && /\|\| /.test(now.excuse ?? ""));
  if (now.excuse && !old.excuse && matters)
    return [
      finding(
        "check-bypassed",
        now.place(),
        `${quote(now.text)} can no longer fail, because of ${now.excuse}`,
      ),
    ];
  if (isCheck && now.isConditional && !old.isConditional)
    return [finding("config-changed", now.place(), `${quote(now.text)} now runs only under a condition`)];
  if (old.text === now.text) return [];
  if (/^npm ci\b/.test(old.text) && /^npm i(nstall)?\b/.test(now.text))
    return [
      finding(
        "config-relaxed",
        now.place(),
        `${quote(now.text)} no longer checks the lockfile, as ${quote(old.text)} did`,
      ),
    ];
  return isCheck || OPTIONS_ONLY.test(old.home) || /--(frozen|locked|immutable)/.test(old.text)
    ? judgeFlags(old, now, gained)
    : [];
}

function judgeFlags(old: Command | undefined, now: Command, gained: Set<string>): Finding[] {
  const change = relaxedFlags(old, now, gained);
  return change
    ? [
        finding(
          change.certain ? "config-relaxed" : "config-changed",
          now.place(),
          `${quote(now.text)} ${change.seen}`,
        ),
      ]
    : [];
}

function mayBeUnknownCheck({ checks, text, words, home }: Command): boolean {
  if (checks.length > 0 || /install|env$|deploy|publish|release|after_|before_/.test(home)) return false;
  return !HOUSEKEEPING.test(words[0] ?? "") && !SURELY_NO_CHECK.test(text.replace(/^\.\//, ""));
}

function judgeDropped(dropped: Command[], fresh: Command[], gained: Set<string>): Finding[] {
  const replacements = countAll(
    fresh.filter((command) => !command.excuse).flatMap((command) => command.checks),
  );
  const byHome = Map.groupBy(fresh, (command) => command.home);
  return dropped.flatMap((old) => {
    if (OPTIONS_ONLY.test(old.home) && !old.home.endsWith("env"))
      return judgeFlags(old, { ...old, words: [] }, gained);
    if (fresh.length === 0 && mayBeUnknownCheck(old))
      return [finding("config-changed", old.place(), `${quote(old.text)} no longer runs`)];
    const kinds = old.checks.filter((kind) => !replacements.has(kind));
    if (
      kinds.length === 0 ||
      kinds.length < old.checks.length ||
      /--(fix|write)|^\S*(black|isort|gofmt|prettier)(?!.*(--check|-l|-d))/.test(old.text)
    )
      return [];
    const successor = byHome
      .get(old.home)
      ?.find((command) => !DOES_NOTHING.test(command.words[0] ?? "") && !DOES_NOTHING.test(command.text));
    if (successor)
      return [
        finding(
          "config-changed",
          successor.place(),
          `${quote(old.text)} is replaced by ${quote(successor.text)}`,
        ),
      ];
    const isOnlyBuild = kinds.join() === "build" && !byHome.has(old.home);
    return [
      finding(
        isOnlyBuild ? "config-changed" : "check-bypassed",
        old.place(),
        `The ${kinds[0]} check ${quote(old.text)} no longer runs`,
      ),
    ];
  });
}
