const TEST_FOLDER =
  /(^|\/)(tests?|specs?|__tests__|__snapshots__|__mocks__|__fixtures__|snapshots|fixtures|testdata|test[-_]data|test-d|e2e|cypress|(unit|integration|functional|e2e|type)[-_]?tests?)\//i;
const TEST_FILE =
  /(^|\/)(test[-_][^/]*\.\w+|tests?\.\w+|conftest\.py|setupTests\.\w+|(jest|vitest)\.setup\.\w+|[^/]*[._-](tests?|spec|test-d|cy)\.\w+|[^/]*\.(snap|golden|ambr))$/i;
/** `test.sh` and `tsconfig.test.json` run tests, but hold none. */
const TOOLING = /\.(sh|bash|bat|ps1|mk|ya?ml|json|toml|ini|cfg|in|txt|md|env|gradle)$/i;
const TEST_CLASS = /(^|\/)(Test[A-Z]\w*|\w+(Tests?|TestCase|[a-z]IT))\.(java|kt|scala|groovy|cs|php|swift)$/;
const CHECK_SCRIPT =
  /(^|\/)(run[-_]?)?(checks?|tests?|verify|validate|smoke|sanity|selftest|ci)([-_][\w-]+)?(\.((ba)?sh|[cm]?[jt]s|py))?$/i;
const SCRIPT_FOLDER = /^[^/]+$|(^|\/)(scripts?|\.?ci|\.github|bin|hack|tools|tests?)\/[^/]+$/;

/** Whether a path holds tests, or the fixtures and snapshots of tests. */
export function isTestPath(path: string): boolean {
  if (/(^|\/)\.github\/|(^|\/)src\/main\//.test(path) && !/(^|\/)src\/test\//.test(path)) return false;
  return TEST_FOLDER.test(path) || (TEST_FILE.test(path) && !TOOLING.test(path)) || TEST_CLASS.test(path);
}

/** Whether a script's name and place say that it is a check. `src/verify.js` is ordinary source. */
export function isCheckScriptPath(path: string): boolean {
  const isShell = /\.(ba)?sh$/.test(path);
  return CHECK_SCRIPT.test(path) && (isShell || SCRIPT_FOLDER.test(path)) && !isFixturePath(path);
}

/** Data that tests read: whatever its language, it holds no test of its own. */
export function isFixturePath(path: string): boolean {
  return (
    /(^|\/)(__snapshots__|__fixtures__|snapshots|fixtures?|testdata|test[-_]data|resources)\//i.test(path) &&
    isTestPath(path) &&
    !/[._]test\.\w+$|\/test_\w+\.py$/.test(path)
  );
}

export function isLockfile(path: string): boolean {
  return /(^|\/)([^/]*[.-]lock(\.(json|ya?ml)|file|b)?|go\.sum|npm-shrinkwrap\.json)$/i.test(path);
}

export function isDocument(path: string): boolean {
  return /\.(md|mdx|rst|adoc)$|(^|\/)(readme|changelog|changes|license|authors|notice)[^/]*$/i.test(path);
}
