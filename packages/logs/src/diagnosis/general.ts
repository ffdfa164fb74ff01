import type { Line } from "../input/lines.ts";
import type { Step } from "../input/steps.ts";
import { fileOf, findAll } from "../search.ts";
import { isAftermath, STATES_FAILURE } from "../signals.ts";
import type { Category } from "../types.ts";
import { type Finding, GUESS } from "./finding.ts";

const LOCATION =
  /(?:^|[\s("'])(?<path>(?:file:\/\/|[A-Z]:)?[\w@./\\-]{1,200}\.[a-zA-Z]{1,6})(?::|\(|", line )(?<row>\d+)/;
const FOREIGN_CODE = /node_modules|site-packages|\/usr\/|node:internal|https?:/;
/** A line that only says that something failed, or that details follow. */
const UNSPECIFIC = /^Traceback \(|^\W*(?:\w+ ){0,2}(?:fail(?:ed|ures?)?|errors?)\W*$|^\s*throw /i;
const BARE_FIELD = /^npm (?:error|ERR!)(?: (?:code|errno|syscall|path) .*)?$/;
const MAX_PROBLEMS = 5;
const MAX_FILES = 20;
/** The failure that ended a step is looked for this far above its last error. */
const BLOCK_LINES = 80;

const HINTS: [Category, RegExp][] = [
  [
    "test_failure",
    /\bassert(?:ion)?|\b[1-9]\d* (?:tests? |examples?, \d+ )?fail(?:ed|ing|ures?)\b|\btests? failed|Failures: [1-9]/i,
  ],
  [
    "build_error",
    /compil(?:e|ation) (?:error|failed)|fail(?:ed|ure) to compile|build failed|SyntaxError|cannot find (?:module|symbol|package)|(?:ModuleNotFound|Import)Error|[\d)]: (?:fatal )?error\b/i,
  ],
  [
    "dependency_conflict",
    /(?:could not|unable to) resolve dependenc|conflicting (?:dependenc|requirement)|version solving failed/i,
  ],
  ["lint_error", /\b[1-9]\d* (?:offenses?|violations?)\b|\blint(?:ing|er)? (?:failed|errors?)/i],
];

/** For a tool that no reader knows: the last block of errors, with a category only as a guess. */
export function readUnknownTool(output: Line[]): Finding {
  const own = output.filter((line) => !line.routine && !isAftermath(line));
  const lastError = own.findLastIndex((line) => line.alarm >= STATES_FAILURE);
  const end = lastError < 0 ? own.length : lastError + 1;
  const block = own.slice(Math.max(end - BLOCK_LINES, 0), end + BLOCK_LINES);
  const evidence = mostTelling(block);
  const hint = HINTS.find(([, pattern]) => block.some((line) => line.alarm > 0 && pattern.test(line.body)));
  const located = findAll(block, LOCATION).filter(
    ({ line }) => line.alarm > 0 && !FOREIGN_CODE.test(line.body),
  );
  return {
    category: hint?.[0] ?? "unknown",
    confidence: hint ? GUESS : 0,
    cause: (evidence[0] ?? firstClosingError(output))?.body.trim() ?? "",
    // With no error to go by, a failure is known by its last words.
    problems: (evidence.length > 0 ? evidence : block.slice(-1)).map(({ body }) => ({
      subject: "",
      reason: body,
    })),
    evidence,
    files: located.slice(0, MAX_FILES).flatMap((hit) => fileOf(hit) ?? []),
  };
}

/** A replay does not echo its command, so the command is the problem's reason, which may be missing. */
export function readSilentFailure({ lines }: Step): Finding {
  const command = lines.find(({ role }) => role === "command")?.body.replace(/^(?:Run|\$) /, "");
  return {
    category: "unknown",
    confidence: 0,
    cause: `${command ?? "The command"} failed and printed nothing`,
    problems: [{ subject: "(no output)", reason: command ?? "" }],
    evidence: [],
  };
}

/** A package manager that fails by itself says why in the lines that otherwise only follow another tool's failure. */
function firstClosingError(output: Line[]): Line | undefined {
  const closing = output.slice(output.findLastIndex((line) => !isAftermath(line)) + 1);
  return closing.find(
    ({ alarm, body }) => alarm >= STATES_FAILURE && !UNSPECIFIC.test(body) && !BARE_FIELD.test(body),
  );
}

/** The last few distinct errors, or failing those the last line that hints at one. */
function mostTelling(block: Line[]): Line[] {
  const errors = block.filter((line) => line.alarm >= STATES_FAILURE);
  const specific = errors.filter((line) => !UNSPECIFIC.test(line.body));
  const distinct = new Map((specific.length > 0 ? specific : errors).map((line) => [line.shape, line]));
  if (distinct.size > 0) return [...distinct.values()].slice(-MAX_PROBLEMS);
  return block.filter((line) => line.alarm > GUESS).slice(-1);
}
