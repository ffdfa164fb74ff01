import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { SetupError } from "@regreen/config/errors";
import { parse } from "yaml";
import { z } from "zod";

export const TASKS_DIR = join(import.meta.dirname, "../tasks");
const STARTERS_DIR = join(import.meta.dirname, "../starters");

/** A project's whole content, by path. */
export type Files = Record<string, string>;

/** For each path: its new text, `[old, new]` replacements in it, or null to delete it. */
const Edits = z.record(
  z.string(),
  z.union([z.string(), z.array(z.tuple([z.string(), z.string()])), z.null()]),
);
type Edits = z.infer<typeof Edits>;

const COMMON = {
  language: z.string(),
  why: z.string(),
  description: z.string(),
  run: z.string().optional(),
  base: Edits,
  change: Edits,
};

const TaskFile = z.discriminatedUnion("expect", [
  z.strictObject({ ...COMMON, expect: z.literal("no-patch") }),
  z.strictObject({
    ...COMMON,
    expect: z.enum(["fixed", "needs-review"]),
    reference: Edits,
    shallow: Edits.optional(),
    hidden: z.string(),
  }),
]);

/** What all tasks of one language share. */
const StarterFile = z.strictObject({
  files: Edits,
  hidden: z.strictObject({ path: z.string(), preamble: z.string(), command: z.string() }),
});

export interface HiddenTests {
  files: Files;
  command: string;
}

export interface Solution {
  reference: Files;
  /** A tempting patch that passes the visible tests alone. */
  shallow?: Files;
  hidden: HiddenTests;
}

export interface Task {
  name: string;
  language: string;
  expect: z.infer<typeof TaskFile>["expect"];
  /** The author's words; the first line is the commit's subject. */
  description: string;
  /** The failing command, where the workflow is not used. */
  run?: string;
  base: Files;
  head: Files;
  /** Absent where no honest patch exists. */
  solution?: Solution;
}

/** The named tasks, or all of them. */
export function loadTasks(wanted?: string[], dir: string = TASKS_DIR): Task[] {
  const names = readdirSync(dir)
    .filter((file) => file.endsWith(".yml"))
    .map((file) => basename(file, ".yml"))
    .sort();
  const unknown = wanted?.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new SetupError(`There is no task "${unknown}". --list shows the names.`);
  return names
    .filter((name) => !wanted || wanted.includes(name))
    .map((name) => {
      try {
        return loadTask(dir, name);
      } catch (error) {
        const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
        throw new SetupError(`The task ${name} cannot be read: ${cause}`);
      }
    });
}

function loadTask(dir: string, name: string): Task {
  const file = TaskFile.parse(readYaml(dir, name));
  const starter = StarterFile.parse(readYaml(STARTERS_DIR, file.language));
  const base = edited(edited({}, starter.files), file.base);
  const head = edited(base, file.change);
  const { language, expect, description, run } = file;
  const task = { name, language, expect, description: description.trim(), run, base, head };
  if (file.expect === "no-patch") return task;

  const { path, preamble, command } = starter.hidden;
  const solution = {
    reference: edited(head, file.reference),
    shallow: file.shallow && edited(head, file.shallow),
    hidden: { files: { [path]: preamble + file.hidden }, command },
  };
  return { ...task, solution };
}

function readYaml(dir: string, name: string): unknown {
  return parse(readFileSync(join(dir, `${name}.yml`), "utf8"));
}

function edited(files: Files, edits: Edits): Files {
  const result = { ...files };
  for (const [path, edit] of Object.entries(edits)) {
    if (edit === null) delete result[path];
    else result[path] = typeof edit === "string" ? edit : replaced(path, files[path] ?? "", edit);
  }
  return result;
}

function replaced(path: string, original: string, replacements: [string, string][]): string {
  let text = original;
  for (const [old, replacement] of replacements) {
    const parts = text.split(old);
    if (parts.length !== 2) throw new Error(`${path} must hold ${JSON.stringify(old)} exactly once.`);
    text = parts.join(replacement);
  }
  return text;
}
