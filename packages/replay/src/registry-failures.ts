/** The archive of a version that was already chosen, by a lockfile or from the registry's own list, is not served. */
const ARCHIVE_MISSING = [
  /\b40[34]\b.{0,60}GET \S+\.tgz|\.tgz.{0,30}\b40[34]\b/,
  /version not present in registry manifest/,
  /HTTP error 40[34] while getting|\(40[34] [\w ]+\) for url \(\S+\.(whl|tar\.gz)/,
  /reading \S+\/@v\/\S+\.zip: 40[34]/,
  /failed to get successful HTTP response from .* got 40[34]/,
];
/** The registry lists no such package or version. A manifest with a mistake in it gives the same words. */
const VERSION_MISSING = [
  /npm (error|ERR!) code (E404|ETARGET)|ERR_PNPM_(FETCH_404|NO_MATCHING_VERSION)|Couldn't find any versions for/,
  /No matching distribution found for|was not found in the package registry/,
  /reading \S+\/@v\/\S+: 40[34]/,
  /no matching package named/,
];
const UNREACHABLE = [
  /npm (error|ERR!) code E5\d\d|ERR_PNPM_FETCH_5\d\d/,
  /Retrying \(Retry\(total=0.*after connection broken|too many 5\d\d error responses/,
  /Request failed after \d+ retr(y|ies)/,
  /reading \S+\/@v\/\S+: 5\d\d|: Get "\S+\/@v\/\S+": /,
  /failed to get successful HTTP response from .* got 5\d\d|download of \S+ failed/,
];

function lineWith(signs: RegExp[], output: string): string | undefined {
  return output
    .split("\n")
    .map((line) => line.slice(0, 500).trim())
    .find((line) => signs.some((sign) => sign.test(line)));
}

/** Whether a log shows that a registry lacked a package. */
export function showsMissingPackage(log: string): boolean {
  return lineWith([...ARCHIVE_MISSING, ...VERSION_MISSING], log) !== undefined;
}

/** What is known of the same install in CI. `passed` holds only for the very files that CI had. */
export type InstallInCi = "passed" | "failed" | "unknown";

/** Why a failed install is the doing of the registry that Regreen uses; undefined if it may be the code's. */
export function blameRegistry(output: string, inCi: InstallInCi): string | undefined {
  const unreachable = lineWith(UNREACHABLE, output);
  if (unreachable) return `The package registry cannot be reached from here: ${unreachable}`;
  if (inCi === "failed") return undefined;
  const missing = lineWith(
    inCi === "passed" ? [...ARCHIVE_MISSING, ...VERSION_MISSING] : ARCHIVE_MISSING,
    output,
  );
  return missing && `The package registry in use here lacks a package: ${missing}`;
}
