import { styleText } from "node:util";
import type { Finding, GuardVerdict, Judgement } from "@regreen/guard";

const MAX_SHOWN = 100;
const COLOURS = { pass: "green", justify: "yellow", refuse: "red" } as const;
const SUMMARIES: Record<GuardVerdict, string> = {
  pass: "The guard sees no weakened check.",
  justify: "The patch changes what is checked, so a person should confirm that this is meant.",
  refuse: "The patch hides a failure, or undoes the change that it should repair.",
};
export const NOTHING_COMPARED =
  "Nothing was compared: the head adds no change to the base. Uncommitted changes are not read, so commit them first.";

/** Text from the patch must not steer a terminal, nor be read as a command by a CI runner. */
function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD").replaceAll("##[", "## [");
}

function describe({ rule, verdict, path, line, message }: Finding): string {
  return `${styleText(COLOURS[verdict], verdict)} ${printable(path)}:${line} (${rule})\n  - ${printable(message)}\n`;
}

export function report({ verdict, findings }: Judgement, isEmpty: boolean): string {
  const hidden = findings.length - MAX_SHOWN;
  return [
    ...findings.slice(0, MAX_SHOWN).map(describe),
    ...(hidden > 0 ? [`${hidden} more findings; --json prints them all.\n`] : []),
    `${styleText(["bold", COLOURS[verdict]], `Verdict: ${verdict}`)}. ${isEmpty ? NOTHING_COMPARED : SUMMARIES[verdict]}`,
  ].join("\n");
}

/** GitHub's workflow commands, which show each finding on its line of the pull request. */
export function annotations({ findings }: Judgement): string {
  const escaped = (text: string, special: RegExp): string =>
    printable(text.replace(special, encodeURIComponent));
  const lines = findings.slice(0, MAX_SHOWN).map(({ rule, verdict, path, line, message }) => {
    const level = verdict === "refuse" ? "error" : "warning";
    return `::${level} file=${escaped(path, /[%\r\n:,]/g)},line=${line},title=${rule}::${escaped(message, /[%\r\n]/g)}\n`;
  });
  return lines.join("");
}
