import { posix } from "node:path";
import type { ChangedFile } from "@regreen/workspace";
import { failureOf, type Kitchen, type Preparation } from "../recipe.ts";

const REQUIREMENT = /^(?:require)?[ \t]*(?<module>\S+) (?<version>v\S+)(?<indirect>[ \t]*\/\/ indirect)?/;
/** Lines that `go mod tidy` writes by itself. */
const TIDY_LINE = /^(go |toolchain |require\b|\)|\/\/|$)/;

/** Says what the change does beyond adding and dropping requirements, and raising indirect ones. */
export function checkTidy(changes: ChangedFile[]): string | undefined {
  for (const { path, before = "", after = "" } of changes) {
    const check = path.endsWith(".sum") ? checkSums : checkModule;
    const fault = check(linesOf(before.toString()), linesOf(after.toString()));
    if (fault) return fault;
  }
  return undefined;
}

function linesOf(text: string): string[] {
  return text.split("\n").map((line) => line.trim().replace(/\s+/g, " "));
}

function checkSums(before: string[], after: string[]): string | undefined {
  const moduleOf = (line: string): string => line.slice(0, line.lastIndexOf(" "));
  const old = new Map(before.map((line) => [moduleOf(line), line]));
  const changed = after.find((line) => (old.get(moduleOf(line)) ?? line) !== line);
  return changed && `it changes the checksum of ${moduleOf(changed)}`;
}

function requirementOf(line: string): Record<string, string | undefined> | undefined {
  return line.includes("=>") ? undefined : REQUIREMENT.exec(line)?.groups;
}

function requirementsIn(lines: string[]): Record<string, string | undefined>[] {
  return lines.map(requirementOf).filter((requirement) => requirement !== undefined);
}

function checkModule(before: string[], after: string[]): string | undefined {
  const directives = (lines: string[]): string =>
    lines
      .filter((line) => !requirementOf(line) && !TIDY_LINE.test(line))
      .sort()
      .join("\n");
  if (directives(before) !== directives(after)) return "it changes more in go.mod than its requirements";

  const direct = requirementsIn(before).filter(({ indirect }) => !indirect);
  const versions = Map.groupBy(direct, ({ module }) => module);
  const moved = requirementsIn(after).find(({ module, version }) =>
    versions.get(module)?.every((old) => old.version !== version),
  );
  return moved && `it moves ${moved.module} to ${moved.version}, which go.mod does not ask for`;
}

export async function tidyModule({ run }: Kitchen, directory: string): Promise<Preparation | string> {
  const result = await run(["go", "mod", "tidy"], directory);
  if (result.exitCode !== 0) return failureOf("go mod tidy", result);
  return {
    mayChange: (path) => ["go.mod", "go.sum"].some((name) => path === posix.join(directory, name)),
    checkShape: checkTidy,
    explanation: {
      title: "Tidy go.mod and go.sum",
      cause: "`go.mod` and `go.sum` do not match what the code imports.",
      fix: "Ran `go mod tidy`.",
    },
  };
}
