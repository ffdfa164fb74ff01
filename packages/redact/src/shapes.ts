/** A kind of secret that can be told by its look. Every pattern runs in linear time. */
export interface Shape {
  kind: string;
  /** With a capture group, the group ends the match and is the only part masked. */
  pattern: RegExp;
  /** Tells a secret from source code that looks like one. */
  accept?: (secret: string) => boolean;
}

function looksRandom(value: string): boolean {
  return /\d/.test(value) && /[a-z]/i.test(value);
}

function isRealPassword(value: string): boolean {
  return !/^(?:pass(?:word|wd)?|pwd|secret|token|postgres|root|admin|guest|test|\*+|x+|%s)$/i.test(value);
}

/** A line break of a key, also as JSON writes it or with a CI log's timestamp after it. */
const KEY_BREAK = String.raw`(?:\s|\\[rn]){1,40}(?:[\d-]{10}T[\d:.]{8,20}Z )?`;
const KEY_BODY = `(?:${KEY_BREAK}[A-Za-z0-9+/=]{32,}){1,400}(?:${KEY_BREAK}[A-Za-z0-9+/=]{1,31}(?=${KEY_BREAK}-----END))?`;

export const SHAPES: Shape[] = [
  {
    kind: "github-token",
    pattern: /gh[pousr]_[A-Za-z0-9]{30,}|\b(?:gh[pousr]|github_pat)_[\w-]{16,}(?:\.[\w-]+){0,8}/g,
  },
  {
    kind: "gitlab-token",
    pattern: /\bgl(?:pat|oas|dt|rtr?|cbt|ptt|ft|imt|agent|soat|ffct)-[\w-]{16,}(?:\.[\w-]+){0,8}/g,
  },
  { kind: "slack-token", pattern: /\b(?:xox[abeprs]|xapp)-[\w-]{10,}/g },
  { kind: "npm-token", pattern: /\bnpm_[A-Za-z0-9]{36,}/g },
  { kind: "pypi-token", pattern: /\bpypi-AgE[\w-]{40,}/g },
  { kind: "api-key", pattern: /\b(?:sk-|[sr]k_live_)[\w-]{20,}/g, accept: looksRandom },
  { kind: "google-key", pattern: /\bAIza[\w-]{30,}/g },
  { kind: "atlassian-token", pattern: /\bATATT[\w=-]{20,}/g },
  { kind: "aws-key", pattern: /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/g },
  { kind: "jwt", pattern: /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g },
  {
    kind: "private-key",
    pattern: new RegExp(`-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(${KEY_BODY})`, "g"),
  },
  {
    kind: "webhook-url",
    pattern:
      /(?:hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/|\/open-apis\/bot\/v2\/hook\/|\/robot\/send\?access_token=|\/webhook\/send\?key=)([\w/-]{16,})/g,
  },
  {
    kind: "url-password",
    pattern: /:\/\/[^\s/:@"'`]{0,200}:([^\s/@"'`$<>{}[\]]{3,2000})(?=@[\w[])/g,
    accept: isRealPassword,
  },
  {
    kind: "authorization",
    pattern: /authorization\\?["']?[:=] {0,4}\\?["']?(?:bearer|token) {1,4}([\w.~+/=-]{12,})/gi,
    accept: looksRandom,
  },
  {
    kind: "authorization",
    pattern: /authorization\\?["']?[:=] {0,4}\\?["']?basic {1,4}([A-Za-z0-9+/=]{12,})/gi,
    accept: (encoded) => Buffer.from(encoded, "base64").includes(":"),
  },
  {
    // Only as a shell or an environment dump writes it: upper case, no spaces, and a literal value.
    kind: "password",
    pattern:
      /(?:PASSWORD|PASSWD|SECRET|TOKEN|(?:API|ACCESS|SECRET)_KEY|_authToken)=["']?([\w+/=!@#%^*~-]{8,2000})(?![^\s"'&;,\\])/g,
    accept: looksRandom,
  },
];
