import { execa } from "execa";
import { gitEnvironment } from "./bare-repository.ts";
import { secretOf } from "./credentials.ts";
import { noticePushes } from "./refs.ts";
import type { RepoState, World } from "./world.ts";

const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?(\/(?:info\/refs|git-upload-pack|git-receive-pack))$/;

/** Git's smart HTTP protocol. As on GitHub, a former name still works. */
export async function serveGit(world: World, request: Request): Promise<Response> {
  const { credentials, botLogin } = world.options;
  const url = new URL(request.url);
  const [, name, service] = GIT_PATH.exec(url.pathname) ?? [];
  if (!name || !service) return new Response("Not Found\n", { status: 404 });
  if (!credentials.isValid(secretOf(request))) {
    const headers = { "www-authenticate": 'Basic realm="GitHub"' };
    return new Response("Invalid username or token.\n", { status: 401, headers });
  }
  const repo = world.repoByName(name);
  if (!repo) return new Response("Repository not found.\n", { status: 404 });
  const pushing = url.href.endsWith("git-receive-pack");
  if (pushing && !repo.canWrite(botLogin)) {
    return new Response(`Permission to ${name}.git denied to ${botLogin}.\n`, { status: 403 });
  }
  const response = await runBackend(repo, service, request);
  if (pushing && request.method === "POST") noticePushes(repo, botLogin);
  return response;
}

async function runBackend(repo: RepoState, service: string, request: Request): Promise<Response> {
  const input = await request.bytes();
  const env = {
    ...gitEnvironment(),
    GIT_PROJECT_ROOT: repo.git.dir,
    GIT_HTTP_EXPORT_ALL: "1",
    GIT_PROTOCOL: request.headers.get("git-protocol") ?? "",
    PATH_INFO: service,
    REQUEST_METHOD: request.method,
    QUERY_STRING: new URL(request.url).search.slice(1),
    CONTENT_TYPE: request.headers.get("content-type") ?? "",
    CONTENT_LENGTH: String(input.length),
    HTTP_CONTENT_ENCODING: request.headers.get("content-encoding") ?? "",
  };
  const { stdout } = await execa("git", ["http-backend"], {
    env,
    input,
    extendEnv: false,
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: 2 ** 31,
    // It fails when it refuses something, and the client reads why from the output.
    reject: false,
  });
  return parseCgi(Buffer.from(stdout));
}

function parseCgi(output: Buffer): Response {
  const split = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, split).toString().split("\r\n");
  const headers = new Headers(lines.map((line) => line.split(": ") as [string, string]));
  const status = Number.parseInt(headers.get("status") ?? "200", 10);
  return new Response(output.subarray(split + 4), { status, headers });
}
