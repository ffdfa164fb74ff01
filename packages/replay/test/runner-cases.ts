import type { Plan, ReplayResult, StepVerdict } from "../src/index.ts";
import type { Files } from "./support.ts";

export interface RunnerCase {
  name: string;
  verdicts: string;
  steps: object[];
  job?: object;
  top?: object;
  files?: Files;
  jobName?: string;
}

const composite = (steps: object[], more = {}) =>
  JSON.stringify({ name: "a", description: "a", ...more, runs: { using: "composite", steps } });
const bash = (run: string, more = {}) => ({ run, shell: "bash", ...more });

/**
 * Workflows that turn on the runner's finer rules, each with the steps' verdicts by GitHub's documentation: passed,
 * failed, or `-` for a step that does not run or does not count. bench/replay-act.ts also gives them to act.
 */
export const RUNNER_CASES: RunnerCase[] = [
  {
    name: "the default shell has no pipefail",
    verdicts: "passed failed -",
    steps: [{ run: "false | true" }, bash("false | true"), { run: "true" }],
  },
  { name: "a script stops at its first failure", verdicts: "failed", steps: [{ run: "false\ntrue" }] },
  {
    name: "sh and custom shells",
    verdicts: "passed passed failed",
    steps: [
      { run: "false | true", shell: "sh" },
      { run: "false\ntrue", shell: "bash {0}" },
      { run: "false\ntrue", shell: "sh" },
    ],
  },
  {
    name: "the nearest env wins",
    verdicts: "passed passed",
    top: { env: { A: "top", B: "top", C: "top" } },
    job: { env: { B: "job", C: "job" } },
    steps: [
      { run: "test $A$B$C = topjobstep", env: { C: "step" } },
      { run: "test ${{ env.C }}$CI = jobtrue" },
    ],
  },
  {
    name: "GITHUB_ENV reaches later steps only",
    verdicts: "passed passed passed",
    job: { env: { A: "job" } },
    steps: [
      { run: 'printf "A=x=y\\nB<<END\\n1\\n2\\nEND\\n" >> $GITHUB_ENV; test $A = job' },
      { run: 'test $A = x=y; test "$B" = "$(seq 2)"' },
      { run: "test $A = own", env: { A: "own" } },
    ],
  },
  {
    name: "the last GITHUB_PATH entry comes first",
    verdicts: "passed passed",
    steps: [
      {
        run: 'for n in 1 2; do mkdir $n; echo "echo $n" > $n/which-one; chmod +x $n/*; echo $PWD/$n >> $GITHUB_PATH; done',
      },
      { run: "test $(which-one) = 2" },
    ],
  },
  {
    name: "outputs steer conditions",
    verdicts: "passed - failed",
    steps: [
      { id: "a", run: "echo n=3 >> $GITHUB_OUTPUT" },
      { if: "steps.a.outputs.n > 5", run: "false" },
      { if: "${{ steps.a.outputs.n == 3 }}", run: "false" },
    ],
  },
  {
    name: "continue-on-error splits outcome from conclusion",
    verdicts: "- passed -",
    steps: [
      { id: "a", run: "false", "continue-on-error": true },
      { run: "test ${{ steps.a.outcome }}-${{ steps.a.conclusion }} = failure-success" },
      { if: "failure()", run: "false" },
    ],
  },
  {
    name: "defaults give way to a step's own settings",
    verdicts: "passed passed failed",
    files: { "a/one": "", "b/two": "" },
    top: { defaults: { run: { shell: "bash", "working-directory": "b" } } },
    job: { defaults: { run: { "working-directory": "a" } } },
    steps: [
      { run: "test -f one" },
      { run: "test -f two", "working-directory": "b" },
      { run: "false | true" },
    ],
  },
  {
    name: "functions, quotes and braces",
    verdicts: "passed passed",
    files: { "a.lock": "a" },
    steps: [
      {
        run: "A='{0}'; test \"${A}${{ format('{0}-{1}', fromJSON('[1,2]')[1], contains('Abc', 'aB')) }}\" = '{0}2-true'",
      },
      { run: "test -n '${{ hashFiles('**/*.lock') }}' -a -z '${{ hashFiles('none') }}'" },
    ],
  },
  {
    name: "matrix values keep their types",
    jobName: "ci (1)",
    verdicts: "passed -",
    job: { strategy: { matrix: { n: [1], include: [{ n: 1, off: false, deep: { key: "x" } }] } } },
    steps: [{ run: "test ${{ matrix.n }}${{ matrix.deep.key }} = 1x" }, { if: "matrix.off", run: "false" }],
  },
  {
    name: "a composite action has its own inputs, steps and outputs",
    verdicts: "passed passed passed",
    files: {
      "add/action.yml": composite(
        [
          bash(
            "test -f $GITHUB_ACTION_PATH/action.yml; echo sum=$((${{ inputs.a }} + ${{ inputs.b }} + C)) >> $GITHUB_OUTPUT",
            { id: "first" },
          ),
        ],
        {
          inputs: { a: { description: "a" }, b: { description: "b", default: "2" } },
          outputs: { sum: { description: "sum", value: "${{ steps.first.outputs.sum }}" } },
        },
      ),
    },
    steps: [
      { id: "first", run: "echo sum=1 >> $GITHUB_OUTPUT" },
      { id: "add", uses: "./add", with: { a: "${{ steps.first.outputs.sum }}" }, env: { C: "4" } },
      { run: "test ${{ steps.first.outputs.sum }}${{ steps.add.outputs.sum }}$C = 17" },
    ],
  },
  {
    name: "a nested composite action fails its caller",
    verdicts: "- failed -",
    files: {
      "outer/action.yml": composite([bash("true"), { uses: "./inner" }]),
      "inner/action.yml": composite([bash("exit 3")]),
    },
    steps: [{ uses: "./outer", if: "github.event_name != 'push'" }, { uses: "./outer" }, { run: "true" }],
  },
  {
    name: "continue-on-error on a composite action ends that action alone",
    verdicts: "- passed",
    files: { "a/action.yml": composite([bash("false"), bash("touch went-on")]) },
    steps: [
      { id: "a", uses: "./a", "continue-on-error": true },
      { run: "test ! -e went-on -a ${{ steps.a.outcome }} = failure" },
    ],
  },
];

/** One word for each step of the workflow, as in `verdicts`. */
export function verdictsOf(plan: Plan, result: ReplayResult) {
  const byStep = Map.groupBy(result.steps, (_, index) => plan.steps[index]?.standsFor[0]?.number);
  const wordFor = (verdicts: StepVerdict[]) => {
    if (verdicts.some(({ status }) => status === "failed")) return "failed";
    return verdicts.some(({ status }) => status === "passed") && verdicts.every(({ exitCode }) => !exitCode)
      ? "passed"
      : "-";
  };
  return [...byStep.values()].map(wordFor).join(" ");
}
