import { stripVTControlCharacters } from "node:util";
import { partsOf } from "../expressions/evaluate.ts";
import type { Foresight } from "../expressions/foresight.ts";
import type { Template } from "../types.ts";

const STEP_HEADER = /^##\[group\]Run (.*)\n((?:(?!##\[).*\n){0,5000})##\[endgroup\]/gm;

const ORIGIN = /\[command\]\S*git remote add origin (https?:\/\/[^\s/@]+)\//;
const CHECKED_OUT = /^\[command\]\S*git log -1 --format=\S+\n'?([0-9a-f]{40})/m;

/** What the runner printed before a step: its script or action, and its inputs and variables. */
export interface LoggedStep {
  /** The whole script, or the action's name. */
  command: string;
  with: Record<string, string>;
  env: Record<string, string>;
  /** The commit that a checkout ended on. */
  commit?: string;
}

/** A job's output can forge these. That gains nothing: it all runs in the sandbox, like the job's own code. */
export function readLoggedSteps(log: string): LoggedStep[] {
  const text = stripVTControlCharacters(log)
    .replaceAll(/[\r\uFEFF]/g, "")
    .replaceAll(/^\d{4}-\S+Z ?/gm, "");
  const headers = [...text.matchAll(STEP_HEADER)];
  return headers.map(({ 1: title = "", 2: body = "", index }, place) => {
    const scriptEnd = body.search(/^shell: /m);
    const command = scriptEnd > 0 ? body.slice(0, scriptEnd).trim() : title;
    const commit = CHECKED_OUT.exec(text.slice(index, headers[place + 1]?.index))?.[1];
    return { command, with: section(body, "with"), env: section(body, "env"), commit };
  });
}

/** The forge's web address, as the job's first checkout shows it. */
export function loggedServerUrl(log: string): string | undefined {
  return ORIGIN.exec(log)?.[1];
}

function section(body: string, name: string): Record<string, string> {
  const lines = new RegExp(`^${name}:\\n((?:  .*\\n)*)`, "m").exec(body)?.[1] ?? "";
  return Object.fromEntries(
    [...lines.matchAll(/^ {2}([^:\s]+): ?(.*)$/gm)].map(([, key, value]) => [key, value]),
  );
}

/** The logged step whose command is the template, with anything in place of what is still open. */
export function findLoggedStep(
  steps: LoggedStep[],
  command: Template,
  foresight: Foresight,
): LoggedStep | undefined {
  const pieces = partsOf(command).map((part) => {
    if (typeof part === "string") return part;
    return foresight.knows({ $parts: [part] }) ? foresight.text({ $parts: [part] }) : "\0";
  });
  const fixed = pieces.join("").trim().split("\0");
  // With no fixed text, any step would do.
  return fixed.some((piece) => piece.trim()) ? steps.find((step) => fits(step.command, fixed)) : undefined;
}

function fits(text: string, fixed: string[]): boolean {
  if (fixed.length === 1) return text === fixed[0];
  let position = 0;
  for (const piece of fixed) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.startsWith(fixed[0] as string) && text.endsWith(fixed.at(-1) as string);
}
