import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Files, writeFiles } from "./support.ts";

export function git(dir: string, ...args: string[]) {
  const identity = ["-c", "user.name=maintainer", "-c", "user.email=maintainer@example.com"];
  return execFileSync("git", [...identity, ...args], { cwd: dir, encoding: "utf8", stdio: "pipe" }).trim();
}

/** Commits files, and submodules by their paths and commits. */
export async function commitFiles(dir: string, files: Files, submodules: Files = {}) {
  await writeFiles(dir, files);
  git(dir, "init", "--initial-branch=main");
  git(dir, "add", ".");
  for (const [path, commit] of Object.entries(submodules))
    git(dir, "update-index", "--add", "--cacheinfo", `160000,${commit},${path}`);
  git(dir, "commit", "--message=Change");
  return git(dir, "rev-parse", "HEAD");
}

/** Serves the repositories in its folder with git's own CGI program, and `downloads` by their file names. */
export async function startForge(downloads: Files = {}) {
  const dir = await mkdtemp(join(tmpdir(), "regreen-forge-"));
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? "", "http://forge.example");
    const download = downloads[url.pathname.split("/").at(-1) ?? ""];
    if (download) return void response.end(download);
    const backend = spawn("git", ["http-backend"], {
      stdio: ["pipe", "pipe", "ignore"],
      env: {
        PATH: process.env.PATH,
        GIT_PROJECT_ROOT: dir,
        GIT_HTTP_EXPORT_ALL: "1",
        GIT_PROTOCOL: String(request.headers["git-protocol"]),
        REQUEST_METHOD: request.method,
        PATH_INFO: url.pathname,
        QUERY_STRING: url.search.slice(1),
        CONTENT_TYPE: request.headers["content-type"],
      },
    });
    request.pipe(backend.stdin);
    const answer = Buffer.concat(await backend.stdout.toArray());
    const end = answer.indexOf("\r\n\r\n");
    const headers = Object.fromEntries(
      String(answer.subarray(0, end))
        .split("\r\n")
        .map((line) => line.split(": ")),
    );
    response.writeHead(Number.parseInt(headers.Status ?? "200", 10), headers).end(answer.subarray(end + 4));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    dir,
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await rm(dir, { recursive: true, force: true });
    },
  };
}
