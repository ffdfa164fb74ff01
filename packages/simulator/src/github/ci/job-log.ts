import type { Annotation, Job, Run } from "../records.ts";
import type { RepoState } from "../world.ts";

const WORKFLOW_COMMAND = /^\s*::([\w-]+)(?: (.*?))?::(.*)$/s;
const LEVELS = { error: "failure", warning: "warning", notice: "notice" } as const;

/** A job's log as GitHub's runner writes it, and the annotations that it gives rise to. */
export class JobLog {
  readonly annotations: Annotation[] = [];
  readonly #lines: string[] = [];
  readonly #now: () => number;
  readonly #secrets: string[];
  #partial = "";

  constructor(now: () => number, secrets: string[]) {
    this.#now = now;
    this.#secrets = secrets.flatMap((secret) => secret.split("\n")).filter(Boolean);
  }

  text(): string {
    return `\uFEFF${this.#lines.join("")}`;
  }

  write(...lines: string[]): void {
    const time = new Date(this.#now()).toISOString().replace("Z", "0000Z");
    for (const line of lines) this.#lines.push(`${time} ${this.#mask(line)}\n`);
  }

  group(title: string, lines: string[]): void {
    this.write(`##[group]${title}`, ...lines, "##[endgroup]");
  }

  error(message: string): void {
    this.#annotate("error", "", message);
  }

  openJob({ name, labels }: Job): void {
    this.write("Current runner version: '2.330.0'");
    this.group("Runner Image", [`Image: ${labels[0]}`]);
    this.group("GITHUB_TOKEN Permissions", ["Contents: read", "Metadata: read"]);
    this.write("Secret source: Actions", "Prepare workflow directory", "Prepare all required actions");
    this.write(`Complete job name: ${name}`);
  }

  openAction(uses: string, inputs: Record<string, string>, env: Record<string, string>): void {
    this.group(`Run ${uses}`, [...section("with", inputs), ...section("env", env)]);
  }

  /** What actions/checkout prints. */
  checkout(repo: RepoState, { ref, testedSha, headBranch, pull }: Run): void {
    const remoteRef = pull ? ref.replace("refs/", "refs/remotes/") : `refs/remotes/origin/${headBranch}`;
    const git = "[command]/usr/bin/git";
    this.write(`Syncing repository: ${repo.fullName}`);
    this.group("Fetching the repository", [
      `${git} -c protocol.version=2 fetch --no-tags --prune --no-recurse-submodules --depth=1 origin +${testedSha}:${remoteRef}`,
    ]);
    const subject = repo.git.commit(testedSha).message.split("\n")[0];
    this.group(
      "Checking out the ref",
      pull
        ? [
            `${git} checkout --progress --force ${remoteRef}`,
            `HEAD is now at ${testedSha.slice(0, 7)} ${subject}`,
          ]
        : [
            `${git} checkout --progress --force -B ${headBranch} ${remoteRef}`,
            `Switched to a new branch '${headBranch}'`,
          ],
    );
    this.write(`${git} log -1 --format=%H`, testedSha);
  }

  openScript(script: string, shell: string, env: Record<string, string>): void {
    const lines = script.trimEnd().split(/\r?\n/);
    const echoed = lines.map((line) => `\x1b[36;1m${line}\x1b[0m`);
    this.group(`Run ${lines[0]}`, [...echoed, `shell: ${shell}`, ...section("env", env)]);
  }

  /** Takes a step's output in pieces of any size. */
  output(text: string): void {
    this.#partial += text;
    if (!text.includes("\n")) return;
    const lines = this.#partial.split(/\r?\n/);
    this.#partial = lines.pop() ?? "";
    for (const line of lines) this.#outputLine(line);
  }

  closeScript(exitCode: number): void {
    if (this.#partial) this.output("\n");
    if (exitCode !== 0) this.error(`Process completed with exit code ${exitCode}.`);
  }

  closeJob(): void {
    this.write("Cleaning up orphan processes");
  }

  #outputLine(line: string): void {
    const [, command = "", properties = "", value = ""] = WORKFLOW_COMMAND.exec(line) ?? [];
    if (Object.hasOwn(LEVELS, command))
      this.#annotate(command as keyof typeof LEVELS, properties, unescapeData(value));
    else if (command === "group" || command === "endgroup") this.write(`##[${command}]${value}`);
    else if (command === "add-mask" && value) this.#secrets.push(value);
    else if (command !== "debug") this.write(line);
  }

  #annotate(kind: keyof typeof LEVELS, properties: string, message: string): void {
    const { file, line } = Object.fromEntries(properties.split(",").map((pair) => pair.split("=")));
    const place = { ...(file && { path: unescapeData(file) }), ...(line && { line: Number(line) }) };
    this.annotations.push({ level: LEVELS[kind], message: this.#mask(message), ...place });
    this.write(`##[${kind}]${message}`);
  }

  #mask(text: string): string {
    return this.#secrets.reduce((masked, secret) => masked.replaceAll(secret, "***"), text);
  }
}

function section(title: string, values: Record<string, string>): string[] {
  const lines = Object.entries(values).map(([name, value]) => `  ${name}: ${value}`);
  return lines.length > 0 ? [`${title}:`, ...lines] : [];
}

function unescapeData(text: string): string {
  return text.replace(/%(?:0A|0D|25|3A|2C)/g, decodeURIComponent);
}
