import type { Line } from "./input/lines.ts";

/** A quick test that most lines fail. */
export const ALARM_WORD = /err(?:or|!)|fail|fatal|exception|panic|traceback|[✗✘✖✕×]/i;

/** From this alarm up, a line states a failure, and does not only mention one. */
export const STATES_FAILURE = 0.7;

/** Lines that report success or mere progress, whatever the name of the test or file in them. */
const CALM =
  /^\s*(?:[✓✔√]|ok\b|PASS\b|--- (?:PASS|SKIP)|=== (?:RUN|PAUSE|CONT)|\[ +(?:OK|RUN) +\]|(?:Compiling|Downloading|Downloaded|Installing|Collecting|Unpacking|Selecting|Setting up|Preparing|Checking|checking|Copying|copying|Get:\d+) )|\b(?:PASSED|SKIPPED|XFAIL)\b|\.\.\. ?ok$/;
const ZERO_COUNT =
  /\b(?:0|no|zero|without) (?:tests? )?(?:errors?|fail(?:ed|ures?|ing)?|warnings?)\b|\b(?:errors?|fail(?:ed|ures?)?)\s?[:= ]\s{0,9}0\b/gi;
const WARNING = /\b(?:warn(?:ing)?|deprecat(?:ed|ion)|retrying)\b|Warning:/i;

/** What failures look like in any tool, the surest first. */
const SIGNALS: [alarm: number, pattern: RegExp][] = [
  [1, /^\W{0,12}(?:error|fatal(?: error)?|panic|fail(?:ed|ure)?)(?:\[\w+\])?\s?[:!\]]/i],
  [1, /\b(?:FAIL(?:ED|URES?)?|FATAL)\b|^\s*(?:[✗✘✖✕×●]|not ok\b)|^E {3}|^Traceback \(|\bpanicked at\b/],
  [
    0.9,
    /(?:Error|Exception|Failure)(?: \[\w+\])?(?::|$)|[\d)]:? (?:- )?(?:fatal )?error\b|: (?:fatal )?error\b/,
  ],
  [
    0.8,
    /\bERR(?:OR\b|!|_)|^\s*(?:npm )?error\b|\b[1-9]\d* (?:\w+ )?(?:errors?|fail(?:ed|ing|ures?)|problems?)\b/,
  ],
  [
    0.7,
    /segmentation fault|core dumped|command not found|no such file or|permission denied|undefined reference|assertion.{0,80}failed|\bfailed(?: to\b|:|\.?$| with\b)|^Killed\b|out of memory/i,
  ],
  [
    0.45,
    /(?<![\w/.-])(?:errors?|fail(?:s|ed|ing|ures?)?|exception|fatal|abort(?:ed|ing)?|crash(?:ed)?|timed out|cannot|can't|could ?n[o']t|unable to|not found|unexpected|expected|invalid|denied|refused|mismatch|missing|unknown|undefined)(?![\w/-]|\.\w)/i,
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
    if (line.role === "output") line.alarm = alarmOf(line);
  }
}

function alarmOf({ text, body, red }: Line): number {
  if (text.startsWith("##[error]")) return 1;
  if (CALM.test(body)) return 0;
  const claim = body.replace(ZERO_COUNT, "");
  const signal = SIGNALS.find(([, pattern]) => pattern.test(claim));
  const warningAt = text.search(WARNING);
  const isWarning = warningAt >= 0 && (!signal || warningAt <= text.search(signal[1]));
  return isWarning ? WARNING_ALARM : Math.max(signal?.[0] ?? 0, red ? RED_ALARM : 0);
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
