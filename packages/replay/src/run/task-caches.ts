/** A task that answers from a cache has not checked the patch. */
const OFF = {
  TURBO_FORCE: "true",
  TURBO_TELEMETRY_DISABLED: "1",
  NX_SKIP_NX_CACHE: "true",
  NX_DAEMON: "false",
  NX_NO_CLOUD: "true",
  WIREIT_CACHE: "none",
  RUFF_NO_CACHE: "true",
  MYPY_CACHE_DIR: "/dev/null",
  PYTHONDONTWRITEBYTECODE: "1",
  RUSTC_WRAPPER: "",
};
const FLAGS = { GOFLAGS: "-count=1", GRADLE_OPTS: "-Dorg.gradle.caching=false -Dorg.gradle.daemon=false" };

/** Caches that have no switch. A fresh cell has none; in a used one they are removed. */
export const REMOVE_TASK_CACHES = `
  git ls-files -z --others --exclude=node_modules -- '*.eslintcache' '*.stylelintcache' '*.tsbuildinfo' | xargs -0 rm -f
  rm -rf node_modules/.cache node_modules/.tmp/*.tsbuildinfo "$TMPDIR"/jest*`;

export function withoutTaskCaches(env: Record<string, string>): Record<string, string> {
  const flags = Object.entries(FLAGS).map(([name, flag]) => [name, `${env[name] ?? ""} ${flag}`.trim()]);
  return { ...env, ...OFF, ...Object.fromEntries(flags) };
}
