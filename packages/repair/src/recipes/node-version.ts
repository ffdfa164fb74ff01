import { posix } from "node:path";
import { type ToolRequest, versionInFile } from "@regreen/replay";
import { meets, nearestVersion, requiredRange } from "./node/range.ts";
import { sketchWorkflow } from "./node/workflow.ts";
import type { PatchRecipe } from "./recipe.ts";
import type { Scene } from "./scene.ts";
import { checkEdits } from "./style/fixer.ts";

const VERSION_FILES = [".nvmrc", ".node-version", ".tool-versions"];

/** How the job last set up Node before it failed. */
function nodeSetup({ plan, step }: Scene): ToolRequest | undefined {
  const requests = plan.steps.slice(0, step).flatMap(({ task }) => (task.kind === "tools" ? task.tools : []));
  return requests.findLast(({ tool }) => tool === "node");
}

/** The version file that decides the job's Node. A version in the workflow takes precedence over any. */
function decidingFile(scene: Scene): string | undefined {
  const { version, versionFiles = [] } = nodeSetup(scene) ?? {};
  const paths = versionFiles.filter((path) => typeof path === "string").map((path) => posix.normalize(path));
  return version ? undefined : paths.find((path) => scene.tracked.has(path));
}

function withVersion(path: string, text: string, from: string, to: string): string {
  const start = path.endsWith(".tool-versions") ? "^\\s*node(?:js)?\\s+" : "^\\s*";
  return text.replace(new RegExp(`(${start})${RegExp.escape(from)}`, "m"), (_, head: string) => head + to);
}

/** Says what is wrong with an edit, unless it only moves the file's Node version into the range. */
export function judgeVersionEdit(
  path: string,
  before: string,
  after: string,
  range: string,
): string | undefined {
  const [from = "", to = ""] = [before, after].map((text) => versionInFile("node", path, text));
  if (!meets(to, range)) return `${path} would name Node ${to}, which is not in ${range}`;
  return withVersion(path, before, from, to) === after
    ? undefined
    : `it changes more in ${path} than Node's version`;
}

export const nodeVersionRecipe: PatchRecipe = {
  kind: "patch",
  name: "node-version",
  purpose:
    "moves the Node version in .nvmrc, .node-version and .tool-versions into the range that is required",
  categories: ["infrastructure", "dependency_conflict"],
  matches: ({ symptom }) => symptom === "wrong-node-version",

  async handOver(scene) {
    const { definition, key } = scene.plan;
    const range = await requiredRange(scene);
    if (!definition || !range || decidingFile(scene)) return undefined;
    return {
      rule: "workflow-change",
      reason: `The job needs Node ${range}. Its Node version is up to ${definition}, and Regreen changes no CI definition.`,
      sketch: sketchWorkflow(definition, (await scene.files.read(definition)) ?? "", key, range),
    };
  },

  async apply(kitchen) {
    const { files, author } = kitchen;
    const [deciding, range] = [decidingFile(kitchen), await requiredRange(kitchen)];
    if (!range) return "neither the log nor package.json says which Node is needed";
    if (!deciding || !VERSION_FILES.includes(posix.basename(deciding)))
      return "the job does not take its Node from a version file";
    const authored = await Promise.all([author?.before.read(deciding), author?.after.read(deciding)]);
    if (authored[0] !== authored[1]) return `the author chose the version in ${deciding}`;

    const paths = VERSION_FILES.map((name) => posix.join(posix.dirname(deciding), name));
    for (const path of paths) {
      const text = await files.read(path);
      const current = text && versionInFile("node", path, text);
      const isWrong = current && !meets(current, range) && (path === deciding || /\d/.test(current));
      const wanted = isWrong && nearestVersion(current, range);
      if (wanted) await kitchen.write(path, withVersion(path, text, current, wanted));
    }
    return {
      mayChange: (path) => paths.includes(path),
      checkShape: (changes) =>
        checkEdits(changes, (path, before, after) => judgeVersionEdit(path, before, after, range)),
      explanation: {
        title: `Use a Node version in ${range}`,
        cause: `The job needs Node ${range}, and \`${deciding}\` names a version outside that.`,
        fix: "Moved the version files to the nearest version that is allowed.",
      },
    };
  },
};
