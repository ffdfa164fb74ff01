import { type Finding, stated } from "../diagnosis/finding.ts";
import type { Line } from "../input/lines.ts";
import { anyOf } from "../search.ts";

/** Each tool's own last word on a failed download. A bare error code proves nothing: a test may print one. */
const NETWORK = anyOf([
  /^npm (?:error|ERR!) (?:code (?:ECONNRESET|ETIMEDOUT|EAI_AGAIN|ERR_SOCKET_TIMEOUT|E50[0234]|E429)$|network )/,
  /^\W{0,3}(?:Error: )?ERR_PNPM_(?:META_FETCH_FAIL|\w+_NETWORK_ERROR|FETCH_(?:50[0234]|429))/,
  /^(?:error |➤ YN0001: ).*(?:ESOCKETTIMEDOUT|ECONNRESET|EAI_AGAIN)/,
  /^(?:error .*|ResponseError: )Request failed \\?"50[0234]/,
  /^ +(?:cause|Caused by|[├╰]─▶):? (?:error sending request|HTTP status server error \(50[0234]|operation timed out|dns error|[Cc]onnection reset)/,
  /^pip\._vendor\.\S+(?:ReadTimeoutError|ProtocolError)|^ERROR: Could not install packages due to an OSError: HTTPS?ConnectionPool/,
  /^fatal: unable to access '[^']*': (?:Could not resolve host|Failed to connect|The requested URL returned error: 5)/,
  /^curl: \((?:(?:6|35|56)\) |22\) .*: 50[0234])|^E: Failed to fetch \S+ +(?:50[0234]|Connection|Temporary failure)/,
  /^(?:go: |ERROR: failed to |(?:docker: )?Error response from daemon: ).*(?:i\/o timeout|TLS handshake timeout|connection reset by peer|toomanyrequests|50[234] [A-Z])/,
  /^\[ERROR\] .*Could not transfer artifact .*(?:timed out|Connection reset|Unknown host|status(?: code)?: 50[0234])/,
]);

const CORRUPT_CACHE =
  /^npm (?:error|ERR!) code (?:EINTEGRITY|Z_DATA_ERROR)$|^\W{0,3}(?:Error: )?ERR_PNPM_(?:MODIFIED_DEPENDENCY|UNEXPECTED_PKG_CONTENT_IN_STORE)|^error .*Incorrect integrity when fetching from the cache/;
const EXHAUSTED =
  /No space left on device|ENOSPC: no space left|^FATAL ERROR: .*JavaScript heap out of memory/;

export function readNetworkFault(output: Line[]): Finding | undefined {
  return stated({ category: "infrastructure", symptom: "network" }, output, NETWORK);
}

export function readCorruptCache(output: Line[]): Finding | undefined {
  return stated({ category: "infrastructure", symptom: "corrupt-cache" }, output, CORRUPT_CACHE);
}

export function readExhaustion(output: Line[]): Finding | undefined {
  return stated({ category: "infrastructure", symptom: "out-of-resources" }, output, EXHAUSTED);
}
