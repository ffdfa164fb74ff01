import { type Command, positionals } from "./commands.ts";

const PACKAGE_MANAGER = /^(npm|pnpm|yarn|bun)$/;
const VALUED_OPTION =
  /^(--filter|-F|--prefix|--dir|-C|--cwd|--workspace|--scope|--projects|--tag|--access|--registry|--otp|--userconfig|--loglevel|--reporter|workspace)$/;
const DIRECTORY_OPTION = /^(--prefix|--dir|-C|--cwd)$/;
const ACROSS_PACKAGES = /^(-r|--recursive|--filter|-F|-w|-ws|--workspaces?|workspaces?|recursive)(=|$)/;
const INSTALL_VERB = /^(ci|clean-install|install|i|add)$/;
const INSTALL_AND_TEST = /^(it|cit|install-test|install-ci-test)$/;

/** What a package manager runs by itself during an install. */
export const LIFECYCLE_SCRIPTS = ["preinstall", "install", "postinstall", "prepublish", "prepare"];

/** The package.json scripts that a command runs. */
export interface ScriptCall {
  /** Names, which may hold `*`. */
  names: string[];
  /** Arguments that are passed on to the scripts. */
  args: string[];
  directory?: string;
  /** In every package of the repository. */
  everywhere: boolean;
}

/** A package manager's words, without options and their values. */
export function verbsOf({ program, args }: Command): string[] {
  const takesValue = (arg = ""): boolean => VALUED_OPTION.test(arg) || (program === "npm" && arg === "-w");
  const words = args.filter((arg, index) => !takesValue(args[index - 1]) && arg !== "workspace");
  return positionals(words).filter((word) => !/^(workspaces|foreach|recursive)$/.test(word));
}

export function isPackageInstall(command: Command): boolean {
  if (!PACKAGE_MANAGER.test(command.program)) return false;
  const [verb] = verbsOf(command);
  if (verb !== undefined) return INSTALL_VERB.test(verb);
  return command.program === "yarn" && !command.args.some((arg) => /^(-v|--version)$/.test(arg));
}

export function scriptCallOf(command: Command): ScriptCall | undefined {
  const { program, args } = command;
  const call = { args: [], everywhere: false };
  if (/^(run-[sp]|npm-run-all2?|nr)$/.test(program))
    return { ...call, names: positionals(args).map((arg) => arg.split(" ")[0] as string) };
  if (/^(turbo|nx|lerna)$/.test(program)) {
    const words = args.flatMap((arg) => arg.replace(/^--targets?=|^.*#/, "").split(","));
    const targets = program === "nx" ? words.map((word) => word.replace(/^[^:]*:/, "")) : [];
    return { ...call, names: positionals([...words, ...targets]), everywhere: true };
  }
  if (program === "node" && args[0] === "--run") return { ...call, names: args.slice(1, 2) };
  if (program === "deno" && args[0] === "task") return { ...call, names: args.slice(1, 2) };
  return PACKAGE_MANAGER.test(program) ? packageManagerCall(command) : undefined;
}

function packageManagerCall(command: Command): ScriptCall {
  const { args } = command;
  const [verb = "", next = ""] = verbsOf(command);
  const name = /^run(-script)?$/.test(verb) ? next : verb.replace(/^t$/, "test");
  const spelledOut = args.flatMap((arg) => (arg.startsWith("--") ? arg.split("=") : [arg]));
  const directory = spelledOut.find((_, index) => DIRECTORY_OPTION.test(spelledOut[index - 1] ?? ""));
  const call = { directory, args: [], everywhere: args.some((arg) => ACROSS_PACKAGES.test(arg)) };
  const lifecycle = args.includes("--ignore-scripts") ? [] : LIFECYCLE_SCRIPTS;
  if (isPackageInstall(command)) return { ...call, names: lifecycle };
  if (INSTALL_AND_TEST.test(verb)) return { ...call, names: [...lifecycle, "test"] };
  return { ...call, names: [name], args: args.slice(args.indexOf(name) + 1).filter((arg) => arg !== "--") };
}
