const CI =
  /(^|\/)(\.github\/(workflows|actions)\/.*|\.circleci\/.*|\.buildkite\/.*|\.gitlab\/.*|\.?(ci|azure(-pipelines)?|semaphore)\/.*|\.?(travis|gitlab-ci|cirrus|drone|appveyor|azure-pipelines|bitbucket-pipelines|woodpecker)[^/]*)\.ya?ml$/;
const SCRIPT =
  /(^|\/)((GNU)?[mM]akefile[^/]*|[jJ]ustfile|Jenkinsfile|Dockerfile[^/]*|[^/]+\.(mk|sh|bash|ps1|bat|cmd)|(scripts?|ci|\.ci|\.husky|bin|hack|tools)\/[^/.]+)$/;
const IGNORE_LIST =
  /(^|\/)\.(eslint|prettier|stylelint|biome|markdownlint|semgrep|trivy|oxlint|nyc|jshint|flake8|rat)ignore$/;
const CHECKER_SETTINGS = new RegExp(
  `(^|/)(${[
    "package\\.json|(ts|js)config[\\w.-]*\\.json|deno\\.jsonc?|biome\\.jsonc?|tslint\\.json|knip\\.jsonc?|turbo\\.json|package-scripts\\.c?js|\\.jscsrc|\\.xo-config(\\.\\w+)?|\\.istanbul\\.yml|karma\\.conf\\.js",
    "\\.(eslint|oxlint|stylelint|mocha|nyc|c8|tap|jshint|markdownlint)(rc)?(\\.\\w+)?",
    "(eslint|jest|vitest|vite|ava|xo|playwright|cypress|nyc|next|karma|stylelint)[\\w.-]*\\.(conf(ig)?|workspace)[\\w.-]*\\.([cm]?[jt]s|json)",
    "pyproject\\.toml|setup\\.cfg|\\.?(tox|pytest|mypy)\\.(ini|toml)|\\.flake8|\\.coveragerc|\\.?pylintrc|\\.?ruff\\.toml|pyrightconfig\\.json|\\.bandit",
    "\\.pre-commit-config\\.ya?ml|\\.?codecov\\.ya?ml|\\.yamllint(\\.ya?ml)?|sonar-project\\.properties|Taskfile\\.ya?ml",
    "\\.golangci\\.(ya?ml|toml|json)|staticcheck\\.conf|\\.testcoverage\\.ya?ml",
    "Cargo\\.toml|\\.?(clippy|rustfmt|deny|audit|nextest|tarpaulin)\\.toml|\\.cargo/config(\\.toml)?",
    "pom\\.xml|[\\w.-]*(checkstyle|spotbugs|findbugs|pmd|suppressions?)[\\w.-]*\\.xml|testng\\.xml|[\\w.-]+\\.gradle(\\.kts)?|gradle\\.properties|junit-platform\\.properties",
  ].join("|")})$`,
);
/** Settings that only show users what can be set. */
const SAMPLE = /^(examples?|samples?|docs?)\/(.*\/)?\.\w+rc[^/]*$/;

export const isCiPath = (path: string): boolean => CI.test(path);
export const isScriptPath = (path: string): boolean =>
  SCRIPT.test(path) || /\.mvn\/maven\.config$/.test(path);
export const isIgnoreList = (path: string): boolean => IGNORE_LIST.test(path);
export const isSettingsPath = (path: string): boolean =>
  (CHECKER_SETTINGS.test(path) || isIgnoreList(path)) && !SAMPLE.test(path);

/** Whether a file decides which checks run, or how strict they are. */
export function isConfigPath(path: string): boolean {
  return isCiPath(path) || isScriptPath(path) || isSettingsPath(path);
}
