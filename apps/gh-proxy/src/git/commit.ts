import { mkdtempDisposable, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { FileChange } from "@regreen/protocol";
import { git } from "@regreen/protocol/git";
import type { Identity } from "../forge/types.ts";
import type { Mirror } from "./mirror.ts";

export interface Commit {
  commit: string;
  tree: string;
  base: string;
  message: string;
}

export interface Recipe {
  base: string;
  message: string;
  files: FileChange[];
  author: Identity;
  /** An SSH private key. */
  signingKey: string | undefined;
}

/** Makes a commit from files with one `git fast-import`, which needs no index and no checkout. */
export async function buildCommit(mirror: Mirror, recipe: Recipe): Promise<Commit> {
  const { base, message, files, author, signingKey } = recipe;
  const input = Buffer.concat([
    Buffer.from(`commit refs/building\nmark :1\ncommitter ${author.login} <${author.email}> now\n`),
    counted(Buffer.from(message)),
    Buffer.from(`from ${base}\n`),
    // Deletions go first, so that a folder can take a file's place.
    ...files
      .toSorted((left, right) => Number("deleted" in right) - Number("deleted" in left))
      .map(fileCommand),
    // The reset leaves no ref behind, and so no lock for a crash to strand.
    Buffer.from('\nget-mark :1\nls :1 ""\nreset refs/building\n\ndone\n'),
  ]);
  const args = ["fast-import", "--quiet", "--done", "--date-format=now"];
  const output = await git(mirror.gitDir, args, {
    input,
    config: { "fastimport.unpackLimit": "1", "core.ignoreCase": "false" },
  });
  const [unsigned = "", tree = ""] = output.match(/[0-9a-f]{40}/g) ?? [];
  const commit = signingKey ? await signedCommit(mirror, tree, recipe, signingKey) : unsigned;
  mirror.noteComplete(commit);
  return { commit, tree, base, message };
}

function fileCommand(file: FileChange): Buffer {
  // Policy has refused control characters, so JSON's quoting is also git's.
  const path = JSON.stringify(file.path);
  if ("deleted" in file) return Buffer.from(`D ${path}\n`);
  const content = counted(Buffer.from(file.contentBase64, "base64"));
  return Buffer.concat([Buffer.from(`M ${file.mode} inline ${path}\n`), content]);
}

/** Data is preceded by its length, so no content can pass for a command. */
function counted(data: Buffer): Buffer {
  return Buffer.concat([Buffer.from(`data ${data.length}\n`), data, Buffer.from("\n")]);
}

async function signedCommit(
  mirror: Mirror,
  tree: string,
  { base, message, author }: Recipe,
  key: string,
): Promise<string> {
  // ssh-keygen takes a key only from a file that nobody else can read.
  await using folder = await mkdtempDisposable(join(tmpdir(), "regreen-sign-"));
  const keyFile = join(folder.path, "key");
  await writeFile(keyFile, key, { mode: 0o600 });
  const config = {
    "user.name": author.login,
    "user.email": author.email,
    "user.signingKey": keyFile,
    "gpg.format": "ssh",
  };
  return await git(mirror.gitDir, ["commit-tree", "-S", "-p", base, tree], { input: message, config });
}
