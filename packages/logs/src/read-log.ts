import { diagnose } from "./diagnosis/diagnose.ts";
import { findCacheKey, findTestedMerge, locateFiles } from "./diagnosis/facts.ts";
import { fingerprintOf, steadyProblems } from "./diagnosis/identity.ts";
import { rankLines } from "./excerpt/rank.ts";
import { selectExcerpt } from "./excerpt/select.ts";
import { type Line, toLines } from "./input/lines.ts";
import { readPages } from "./input/pages.ts";
import { PagePool } from "./input/pool.ts";
import { oneFailedStep, splitSteps } from "./input/steps.ts";
import { unwrap } from "./input/unwrap.ts";
import { markAlarms, shapeOf } from "./signals.ts";
import {
  DEFAULT_MAX_BYTES,
  DEFAULT_MAX_LINES,
  type LogReport,
  type LogSource,
  type ReadLogOptions,
} from "./types.ts";

/** Reads a CI log in one pass and bounded memory, and says what failed and where the log shows it. */
export async function readLog(source: LogSource, options: ReadLogOptions = {}): Promise<LogReport> {
  const { maxLines = DEFAULT_MAX_LINES, maxBytes = DEFAULT_MAX_BYTES, passing = "" } = options;
  const lines = await readLines(source);
  const routine = new Set((await readLines(passing)).map((line) => shapeOf(line.body)));
  const steps = options.commandFailed ? oneFailedStep(lines) : splitSteps(lines);
  markAlarms(lines, routine);

  const finding = diagnose(steps);
  const problems = steadyProblems(finding.problems);
  return {
    category: finding.category,
    confidence: finding.confidence,
    cause: finding.cause.trim(),
    tool: finding.tool,
    symptom: finding.symptom,
    fingerprint: fingerprintOf(finding, problems),
    problems,
    failedTests: finding.failedTests ?? [],
    files: locateFiles(finding.files ?? [], lines),
    excerpt: selectExcerpt(rankLines(steps, finding), maxLines, maxBytes),
    testedMerge: findTestedMerge(lines),
    cacheKey: findCacheKey(lines),
  };
}

async function readLines(source: LogSource): Promise<Line[]> {
  const pool = new PagePool();
  await readPages(source, (page) => pool.add(page));
  return unwrap(toLines(pool.finish()));
}
