import { createPrivateKey } from "node:crypto";
import { type Environment, readSecret, readUrl, requireSecret, SetupError } from "@regreen/config";

export interface AppKey {
  appId: string;
  privateKey: string;
}

export interface GitHubSettings {
  apiUrl: string;
  serverUrl: string;
  credentials: { token: string } | AppKey;
}

export function readGitHubSettings(env: Environment): GitHubSettings {
  // Either address gives the other, so that one of them alone never sends the token to github.com.
  const givenApi = env.GITHUB_API_URL ? readUrl(env, "GITHUB_API_URL", "") : undefined;
  const serverUrl = readUrl(env, "GITHUB_SERVER_URL", givenApi ? serverOf(givenApi) : "https://github.com");
  return { apiUrl: givenApi ?? apiOf(serverUrl), serverUrl, credentials: readCredentials(env) };
}

function serverOf(apiUrl: string): string {
  return apiUrl.endsWith("/api/v3") ? apiUrl.slice(0, -"/api/v3".length) : apiUrl.replace("://api.", "://");
}

function apiOf(serverUrl: string): string {
  const isCloud = /^github\.com$|\.ghe\.com$/.test(new URL(serverUrl).hostname);
  return isCloud ? serverUrl.replace("://", "://api.") : `${serverUrl}/api/v3`;
}

function readCredentials(env: Environment): GitHubSettings["credentials"] {
  const token = readSecret(env, "GITHUB_TOKEN");
  const appId = env.GITHUB_APP_ID?.trim();
  if (token && appId) throw new SetupError("Both GITHUB_TOKEN and GITHUB_APP_ID are set. Keep one.");
  if (token) return { token };
  if (!appId)
    throw new SetupError("The proxy needs GITHUB_TOKEN, or GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY.");
  const privateKey = requireSecret(env, "GITHUB_APP_PRIVATE_KEY").replaceAll("\\n", "\n");
  try {
    createPrivateKey(privateKey);
  } catch {
    throw new SetupError("GITHUB_APP_PRIVATE_KEY is not a private key in PEM form.");
  }
  return { appId, privateKey };
}
