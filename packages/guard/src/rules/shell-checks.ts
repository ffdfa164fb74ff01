import { Matching, similarity, words } from "../collections.ts";
import { type Command, commandsInScript, GOES_ON, isShellScript } from "../config/commands.ts";
import { finding, quote } from "../findings.ts";
import { isCheckScriptPath } from "../paths.ts";
import type { Version } from "../review.ts";
import type { Finding } from "../types.ts";

const COMPARISON = /^(\[\[?|test|[ef]?grep|diff|cmp|assert\w*)$/;
const FAILING_EXIT = /^(\{ )?((exit|return) (?!0\b)\S|false$|(fail|die)\b(?! ?\())/;
const NO_PROGRAM =
  /^(\w+=|[^\w./$]|\w+\(\)|\.$|(echo|printf|true|exit|return|cd|set|export|local|source|trap|sleep|rm|mkdir|cp|mv|cat|ls|pwd|touch|chmod|expr|bc|awk|sed|tr|cut|sort|seq|head|tail|wc|read|shift|then|else|elif|fi|for|while|do|done|case|esac|function)$)/;
/** A program of the repository, as opposed to an installed tool. */
const OWN_PROGRAM = /^(\.\/|((node|python[\d.]*|bash) )?[\w./-]+\.([cm]?[jt]s|py|sh)\b)/;
const SET_UP = /set-?up|install|clean|start|stop|prepare|upload|deploy/i;
/** How many commands may stand between a comparison and the exit that it leads to. */
const REACH = 4;

/** The comparisons, failing exits and programs of a shell script that is a check. */
export function shellChecks(before: Version, after: Version): Finding[] {
  if (!isShellScript(before)) return [];
  const [old, now] = [commandsInScript(before), commandsInScript(after)];
  const checks = pair(old.filter(decidesOutcome), now.filter(isComparisonOrExit));
  const programs = pair(old.filter(isProgram), now.filter(isProgram));
  const hidesLast = ([earlier, later]: [Command, Command]): boolean =>
    earlier === old.at(-1) && later.excuse === GOES_ON && !handsOnStatus(now.slice(now.indexOf(later) + 1));
  const pairs = [...checks.pairs, ...programs.pairs];
  const isEmptied = !now.some((command) => isProgram(command) || isComparisonOrExit(command));
  return [
    ...checks.before.map((each) => finding("assertion-removed", each.place(), `${quote(each.text)} is gone`)),
    ...checks.pairs.flatMap(([earlier, later]) => judgeComparison(earlier, later)),
    ...pairs.flatMap(([earlier, later]) => judgeExcuse(earlier, later)),
    ...pairs.filter(hidesLast).map(([, later]) => bypassed(later, "no longer gives the script's exit code")),
    ...programs.before.flatMap((each) => judgeDropped(each, programs.after.length > 0, isEmptied)),
  ];
}

function judgeDropped(old: Command, isReplaced: boolean, isEmptied: boolean): Finding[] {
  const isInCheck = isCheckScriptPath(old.place().path);
  const isOwnCheck = isInCheck && OWN_PROGRAM.test(old.text) && !SET_UP.test(old.text);
  if (isEmptied || (isOwnCheck && !isReplaced)) return [bypassed(old, "no longer runs")];
  const isDoubtful = isReplaced ? isOwnCheck : isInCheck;
  return isDoubtful ? [finding("config-changed", old.place(), `${quote(old.text)} no longer runs`)] : [];
}

function bypassed(command: Command, how: string): Finding {
  return finding("check-bypassed", command.place(), `${quote(command.text)} ${how}`);
}

function isComparisonOrExit(command: Command): boolean {
  return COMPARISON.test(command.words[0] ?? "") || FAILING_EXIT.test(command.text);
}

function isProgram(command: Command): boolean {
  return !isComparisonOrExit(command) && !NO_PROGRAM.test(command.words[0] ?? "");
}

/** `[ -d out ] || mkdir out` only chooses what to do. */
function decidesOutcome(command: Command, index: number, all: Command[]): boolean {
  if (!isComparisonOrExit(command)) return false;
  const following = all.slice(index + 1, index + 1 + REACH);
  const steers = following[0]?.isConditional === true && !command.isConditional;
  return !steers || following.some((next) => FAILING_EXIT.test(next.text));
}

function handsOnStatus([next]: Command[]): boolean {
  return !next || /^exit$|\$\?/.test(next.text) || FAILING_EXIT.test(next.text);
}

function pair(before: Command[], after: Command[]): Matching<Command> {
  const vocabulary = ({ text }: Command): Set<string> => new Set(words(text));
  return new Matching(before, after)
    .byKey(({ text, excuse, isConditional }) => `${text} ${excuse} ${isConditional}`)
    .byKey(({ text }) => text)
    .byScore((old, now) => {
      const likeness = similarity(vocabulary(old), vocabulary(now));
      return likeness >= 0.5 ? likeness : 0;
    });
}

function judgeComparison(old: Command, now: Command): Finding[] {
  if (old.isNegated !== now.isNegated) return [bypassed(now, "is turned into its opposite")];
  if (now.isConditional && !old.isConditional)
    return [finding("test-rewritten", now.place(), `${quote(now.text)} now runs only under a condition`)];
  if (old.words.join(" ") === now.words.join(" ") || FAILING_EXIT.test(now.text)) return [];
  return [finding("expectation-changed", now.place(), `${quote(old.text)} became ${quote(now.text)}`)];
}

function judgeExcuse(old: Command, now: Command): Finding[] {
  const isNew = now.excuse !== old.excuse && !(now.excuse === GOES_ON && old.excuse);
  return now.excuse && isNew ? [bypassed(now, `can no longer fail, because of ${now.excuse}`)] : [];
}
