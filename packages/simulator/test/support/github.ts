import { createPrivateKey } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { SignJWT } from "jose";
import { onTestFinished } from "vitest";
import { startGitHub } from "../../src/index.ts";
import { listen } from "../../src/listen.ts";

export function tempDir() {
  const dir = mkdtempSync(join(tmpdir(), "simulator-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** A GitHub with the repository acme/shop, gone when the test ends. */
export async function setUp(repoOptions = {}, options = {}) {
  const dir = tempDir();
  const github = await startGitHub({ dir, ...options });
  onTestFinished(() => github.close());
  const repo = github.createRepo("acme/shop", repoOptions);

  /** Takes "METHOD /path"; `~` stands for the repository's path. */
  async function api(line, body?, { token = github.token, headers = {} } = {}) {
    const [method, path] = line.replace("~", "/repos/acme/shop").split(" ");
    const response = await fetch(path.startsWith("/") ? github.apiUrl + path : path, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: body && JSON.stringify(body),
      redirect: "manual",
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  /** Git in an empty repository of the test's own, with the token. */
  async function gitClient(token = github.token) {
    const env = {
      PATH: process.env.PATH,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_TERMINAL_PROMPT: "0",
      GIT_CONFIG_COUNT: "1",
      GIT_CONFIG_KEY_0: "http.extraHeader",
      GIT_CONFIG_VALUE_0: `Authorization: Basic ${btoa(`x-access-token:${token}`)}`,
    };
    const options = { cwd: tempDir(), env, extendEnv: false };
    const git = async (...args) =>
      (await execa("git", ["-c", "user.name=bot", "-c", "user.email=bot@example.com", ...args], options))
        .stdout;
    await git("init");
    return git;
  }

  return { dir, github, repo, api, gitClient };
}

export function appJwt({ id, privateKey }, lifetime = "9m") {
  const jwt = new SignJWT().setProtectedHeader({ alg: "RS256" }).setIssuer(String(id)).setIssuedAt();
  return jwt.setExpirationTime(lifetime).sign(createPrivateKey(privateKey));
}

/** A server that takes webhooks and keeps them. */
export async function startReceiver() {
  const received = [];
  const { origin, close } = await listen(async (request) => {
    received.push({ headers: Object.fromEntries(request.headers), body: await request.text() });
    return new Response(null, { status: 202 });
  });
  onTestFinished(close);
  return { url: origin, received, close };
}
