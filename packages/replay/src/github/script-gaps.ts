import { whyUnavailable } from "@regreen/workspace/toolchains";
import { type Command, commandsIn, lineOf } from "../shell/commands.ts";
import { rustVersionOf } from "../shell/programs.ts";
import type { Gap } from "../types.ts";

/** What a step's own text shows that it cannot do here. */
export function scriptGaps(script: string): Gap[] {
  return commandsIn(script)
    .flatMap((command) => gapOf(command) ?? [])
    .slice(0, 1);
}

function gapOf(command: Command): Gap | undefined {
  const line = lineOf(command);
  if (/^(docker|docker-compose|podman) (?!-v|--version|version)/.test(line))
    return { kind: "container", detail: `It runs containers, with ${command.program}.` };
  if (command.through.includes("sudo"))
    return { kind: "runner", detail: `It runs ${command.program} as root, with sudo.` };
  if (/^gh (?!--version)/.test(line))
    return { kind: "secret", detail: "It calls GitHub with the job's token, through gh." };
  if (/^rustup target add /.test(line))
    return { kind: "runner", detail: "It needs Rust's libraries for another target." };
  const unavailable = whyUnavailable("rust", rustVersionOf(command) ?? "");
  return unavailable && !line.includes("$") ? { kind: "runner", detail: unavailable } : undefined;
}
