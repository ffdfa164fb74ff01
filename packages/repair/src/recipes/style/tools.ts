import { lineOf } from "@regreen/replay";
import { type Fixer, without } from "./fixer.ts";

const INSTALLED = ["npx", "--no", "--"];
const BIOME_WRITES = /^--(write|fix|unsafe|apply(-unsafe)?|suppress)$/;

function calls(pattern: RegExp): Fixer["isCall"] {
  return (command) => pattern.test(lineOf(command)) && !command.args.includes("--version");
}

export const FORMATTERS: Fixer[] = [
  {
    tool: "prettier",
    isCall: calls(/^prettier(\.c?js)? /),
    writing: (args) => ["--write", ...without(args, /^(-[clw]+|--check|--list-different|--write)$/)],
    globs: true,
    usual: [[...INSTALLED, "prettier"], ["."]],
  },
  {
    tool: "biome",
    isCall: calls(/^biome (ci|check|format)\b/),
    writing: (args) => [
      "format",
      "--write",
      ...without(without(args.slice(1), BIOME_WRITES), /^--([\w-]+-enabled|enforce-assist)\b/),
    ],
    usual: [
      [...INSTALLED, "biome"],
      ["format", "."],
    ],
  },
  {
    tool: "black",
    isCall: calls(/^black /),
    writing: (args) => without(args, /^--(check|diff)$/),
    usual: [["black"], ["."]],
  },
  {
    tool: "ruff",
    isCall: calls(/^ruff (.* )?format( |$)/),
    writing: (args) => without(args, /^--(check|diff)$/),
    usual: [["ruff"], ["format"]],
  },
  {
    tool: "gofmt",
    isCall: calls(/^(gofmt|go fmt)( |$)/),
    writing: (args) => (args[0] === "fmt" ? args : ["-w", ...without(args, /^-[ldw]$/)]),
    usual: [["gofmt"], ["."]],
  },
  {
    tool: "rustfmt",
    isCall: calls(/^(rustfmt|cargo (\+\S+ )?fmt)( |$)/),
    writing: (args) => without(args, /^--check$/),
    usual: [["cargo"], ["fmt", "--all"]],
  },
];

/** Each applies only the fixes that its makers call safe, whatever the job's own flags ask for. */
export const LINTERS: Fixer[] = [
  {
    tool: "eslint",
    isCall: calls(/^eslint(\.js)?( |$)/),
    writing: (args) => ["--fix", ...without(args, /^--fix(-dry-run)?$/)],
    globs: true,
    usual: [[...INSTALLED, "eslint"], ["."]],
  },
  {
    tool: "biome",
    isCall: calls(/^biome (ci|check|lint)\b/),
    writing: (args) => [
      args[0] === "lint" ? "lint" : "check",
      "--write",
      ...without(args.slice(1), BIOME_WRITES),
    ],
    usual: [
      [...INSTALLED, "biome"],
      ["lint", "."],
    ],
  },
  {
    tool: "ruff",
    isCall: calls(/^ruff (.* )?check( |$)/),
    writing: (args) =>
      without(args, /^--(diff|(no-)?fix|(no-)?unsafe-fixes|add-noqa)$/).flatMap((arg) =>
        arg === "check" ? [arg, "--fix", "--no-unsafe-fixes"] : arg,
      ),
    usual: [["ruff"], ["check"]],
  },
];
