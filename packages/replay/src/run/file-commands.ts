/** The `NAME=value` lines and `NAME<<END` blocks that a step wrote to GITHUB_ENV or GITHUB_OUTPUT. */
export function parseAssignments(text: string): Record<string, string> {
  const entries: [string, string][] = [];
  const lines = text.split("\n");
  for (let index = 0; index < lines.length; index++) {
    const [, name, operator, rest = ""] = /^([^=\0]+?)(=|<<)([^\0]*)$/.exec(lines[index] as string) ?? [];
    if (name === undefined) continue;
    if (operator === "=") {
      entries.push([name, rest]);
      continue;
    }
    const end = lines.indexOf(rest, index + 1);
    if (end < 0) break;
    entries.push([name, lines.slice(index + 1, end).join("\n")]);
    index = end;
  }
  return Object.fromEntries(entries);
}

/** Outputs that a step printed in the older form, which the runner still takes. */
export function printedOutputs(output: string): Record<string, string> {
  return Object.fromEntries(
    [...output.matchAll(/^::set-output name=([\w-]+)::(.*)$/gm)].map(([, name, value]) => [name, value]),
  );
}
