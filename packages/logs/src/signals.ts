import type { Line } from "./input/lines.ts";
import { anyOf } from "./search.ts";

/** A quick test that most lines fail. */
export const ALARM_WORD = /err(?:or|!)|fail|fatal|exception|panic|traceback|[✗✘✖✕×]/i;

/** From this alarm up, a line states a failure, and does not only mention one. */
export const STATES_FAILURE = 0.7;

/** Lines that report success or mere progress, whatever the name of the test or file in them. */
const CALM = anyOf([
  /^\s*(?:\[\w+\] {1,12})?(?:[✓✔√▶]|ok\b|PASS\b|--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT)|\[ +(?:OK|RUN|PASSED) +\]|\[\+\] )/,
  /^\s*(?:\[INFO\] |\[info\] {1,3}|\[ {0,2}\d+%\] |\[ {0,3}\d+(?:\/| of )\d+\] |▸ |- )?(?:Compiling|Download(?:ing|ed)?|Install(?:ing|ed)|Collecting|Unpacking|Selecting|Setting up|Preparing|[Cc]hecking|[Cc]opying|Fetching|Resolving|Building|Built target|Linking|Requirement already|Get:\d+|Progress)\b(?!.*\b(?:ERROR|FAILED|failed)\b)/,
  /\b(?:PASSED|SKIPPED|XFAIL)\b|(?:\.\.|\] ) ?(?:ok|OK|[Pp]assed|skipped|ignored)\b(?![.,] \d)|\bpassed \([\d.]+ ?\w+\)\.?$|^ok {2}\t|^\?\s+\S+\s+\[no test files\]/,
  /(?: {2}|\t)(?:OK|ok|PASS|[Pp]assed|SKIP|[Ss]kipped)(?: \([\d.]+ ?\w+\))?$|^\s*(?:OK \(|SKIP\b|\((?:pass|skip|todo)\) )/,
  /^[\s.]{8,}(?:\[ ?\d+%\]|\d+ \/ \d+ \( ?\d+%\))?$|^g?make(?:\[\d+\])?: (?:Entering|Leaving) /,
]);

/** What package managers, task runners and shells add once the real tool has failed. */
const AFTERMATH = anyOf([
  /^\s*(?:npm (?:error|ERR!)|\W{0,3}(?:ELIFECYCLE|ERR_PNPM_RECURSIVE)|Error: ERR_PNPM_RECURSIVE|error (?:Command failed|Found incompatible module)|➤ YN0000: .{0,2}Failed with errors|error: (?:script|[Rr]ecipe) |info Visit http)/,
  /^(?:g?make(?:\[\d+\])?: \*\*\*|\S+:\d+: recipe for target|ninja: build stopped|\S+: (?:FAIL code|exit) \d|\s*evaluation failed)/,
  /^\s*(?:Failed(?::\s+\S+)?$|ERROR:? +(?:run failed|command finished|failed to (?:solve|build))|\S+#\S+: command |#\d+ ERROR: |buildx failed with)/,
  /^ {2}× installing dependencies$|^[ │├╰─▶]{6}Failed to resolve /,
  /^\[ERROR\](?: ?$| -> \[Help| To see the full| Re-run Maven| For more information| \[Help| After correcting|\s+mvn )/,
  /^(?:FAIL(?:$|\t\S+ \[(?:build|setup) failed)|(?:\[INFO\] )?BUILD FAIL|FAILURE: Build|Error: Process completed|The process ')/,
  /(?:exit(?:ed with)?|with exit) (?:code|status):? \(?\d+\)?\.?$/,
]);

/** As GitHub shows it, and as a tool prints it. */
const ANNOTATION = /^(?:##\[error\]|::error[ :])/;
const ZERO_COUNT =
  /\b(?:0|no|zero|without) (?:tests? )?(?:errors?|fail(?:ed|ures?|ing)?|warnings?)\b|\b(?:errors?|fail(?:ed|ures?)?)\s?[:= ]\s{0,9}0\b/gi;
const WARNING = /\b(?:warn(?:ing)?|deprecat(?:ed|ion)|retrying)\b|Warning:/i;

/** What failures look like in any tool, the surest first. */
const SIGNALS: [alarm: number, pattern: RegExp][] = [
  [1, /^\W{0,12}(?:error|fatal(?: error)?|panic|fail(?:ed|ures?)?)(?:\[\w+\])?\s?[:!\])]/i],
  [
    1,
    anyOf([
      /\b(?:FAIL(?:ED|URES?)?|FATAL)\b|[✗✘✖❌]|^\s*(?:[✕×●]|not ok\b|\[-\] )|^E {3}|^Traceback \(|\bpanicked at\b/,
      /^\s*\d+\) (?:Failure|Error)\b|^\W{0,30}(?:\d+ )?(?:Failing|Failed) (?:[Tt]ests?|[Ee]xamples|\d)|^There (?:was|were) \d+ (?:failure|error)/,
    ]),
  ],
  [
    0.9,
    /(?:Error|Exception|Failure)(?: \[\w+\])?(?::|$)|[\d)]:? (?:- )?(?:fatal )?error\b|: (?:fatal )?error\b|^(?:Error in|CMake Error|Exception in|! \w+ Error|\*\* \(\w+)/,
  ],
  [
    0.8,
    /\bERR(?:OR\b|!|_)|^\s*(?:npm )?error\b|\b[1-9]\d* (?:\w+ )?(?:errors?|fail(?:ed|ing|ures?)|problems?|offenses?|violations?)\b|\b(?:Fail(?:ed|ures)|Errors): [1-9]/,
  ],
  [
    0.7,
    /segmentation fault|core dumped|command not found|no such file or|permission denied|undefined (?:reference|symbol)|assertion.{0,80}failed|\bfailed(?: to\b|:|\.?$| (?:with|on|at|in)\b| \()|^Killed\b|out of memory|syntax error|(?:unhandled|uncaught) exception|stack traceback/i,
  ],
  // Linters and link checkers, which name a place or an address and may never say "error".
  [
    0.55,
    /^\s*(?:\[\w+\] )?[\w./\\-]{1,200}\.\w{1,6}:\d+(?::\d+)?:? (?!in |note:)\S|\b(?:40[034]|410|50[0-4])\b.{0,20}https?:\/\/|https?:\/\/\S{1,300} \W{0,3}(?:\w+:? ){0,2}(?:40[034]|410|50[0-4])\b|\b(?:[Bb]roken|[Dd]ead) links?\b|\b[Ii]ssues (?:were )?found\b/,
  ],
  [
    0.45,
    /(?<![\w/.-])(?:errors?|fail(?:s|ed|ing|ures?)?|exception|fatal|abort(?:ed|ing)?|crash(?:ed)?|timed out|cannot|can't|could ?n[o']t|unable to|not found|does not (?:exist|match)|unexpected|expected|actual|invalid|denied|refused|mismatch|missing|unknown|undefined)(?![\w/-]|\.\w)/i,
  ],
  [
    0.3,
    /^\s+at \S|^\s+File "|^\s*\d+\) |^\s*\^[\^~-]*(?: |$)|^(?:@@ |diff |--- |\+\+\+ )|^\s*[\w./\\-]+\.\w{1,6}[:(]\d+/,
  ],
];
const RED_ALARM = 0.4;
const WARNING_ALARM = 0.15;

/** Scores each line. `routine` holds the shapes of a passing run's lines. */
export function markAlarms(lines: Line[], routine: Set<number>): void {
  for (const line of lines) {
    line.shape = shapeOf(line.body);
    line.routine = routine.has(line.shape);
    if (line.role !== "output") continue;
    const isAnnotation = ANNOTATION.test(line.text);
    line.calm = !isAnnotation && !line.red && CALM.test(line.body);
    if (!line.calm) line.alarm = isAnnotation ? 1 : alarmOf(line);
  }
}

export function isAftermath(line: Line): boolean {
  return AFTERMATH.test(line.body);
}

function alarmOf({ text, body, red }: Line): number {
  const claim = body.replace(ZERO_COUNT, "");
  const signal = SIGNALS.find(([, pattern]) => pattern.test(claim));
  const warningAt = text.search(WARNING);
  const outranksWarning = signal && signal[0] >= STATES_FAILURE && text.search(signal[1]) < warningAt;
  if (warningAt >= 0 && !outranksWarning) return WARNING_ALARM;
  return Math.max(signal?.[0] ?? 0, red ? RED_ALARM : 0);
}

/** A hash (FNV-1a) of a text without its digits and spaces, which is what a rerun or a loop tends to change. */
export function shapeOf(text: string, start = 0, end = text.length): number {
  let hash = 0x811c9dc5;
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x39 || (code > 0x20 && code < 0x30)) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash >>> 2;
}
