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

/** A word starts after a non-letter, and also after an escape that ends in a letter: `\n`, `%3A` or a colour. */
const WORD_START = String.raw`(?:^|\W|\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}m)`;

/** The look back comes after the prefix, so that the search can skip from one prefix to the next. */
function token(prefix: RegExp, rest: RegExp): RegExp {
  return new RegExp(`(?:${prefix.source})(?<=${WORD_START}(?:${prefix.source}))${rest.source}`, "g");
}

const DOTTED = /[\w-]{16,}(?:\.[\w-]+){0,8}/;

export const SHAPES: Shape[] = [
  { kind: "github-token", pattern: /gh[pousr]_[A-Za-z0-9]{30,}/g },
  { kind: "github-token", pattern: token(/gh[pousr]_|github_pat_/, DOTTED) },
  { kind: "gitlab-token", pattern: token(/gl(?:pat|oas|dt|rtr?|cbt|ptt|ft|imt|agent|soat|ffct)-/, DOTTED) },
  { kind: "slack-token", pattern: token(/xox[abeprs]-|xapp-/, /[\w-]{10,}/) },
  { kind: "npm-token", pattern: token(/npm_/, /[A-Za-z0-9]{36,}/) },
  { kind: "pypi-token", pattern: token(/pypi-AgE/, /[\w-]{40,}/) },
  { kind: "api-key", pattern: token(/sk-|[sr]k_live_/, /[\w-]{20,}/), accept: looksRandom },
  { kind: "google-key", pattern: token(/AIza/, /[\w-]{30,}/) },
  { kind: "atlassian-token", pattern: token(/ATATT/, /[\w=-]{20,}/) },
  { kind: "aws-key", pattern: token(/A[KS]IA/, /[A-Z0-9]{16}\b/) },
  // The dots are asked for afterwards: a match that fails late would be tried again from each "eyJ" inside it.
  { kind: "jwt", pattern: token(/eyJ/, DOTTED), accept: (text) => /\.eyJ[\w-]+\./.test(text) },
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
    pattern: /(?:PASSWORD|PASSWD|SECRET|TOKEN|(?:API|ACCESS|SECRET)_KEY|_authToken)=["']?([^\s"'&;,\\]{8,})/g,
    accept: (value) => /^[\w+/=!@#%^*~-]+$/.test(value) && looksRandom(value),
  },
];
