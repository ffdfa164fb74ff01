import { check, edited, type Scenario, type Stage } from "../scenario.ts";

export async function expectGreenPull({ installation, repo }: Stage): Promise<void> {
  await installation.settled();
  check(repo.pulls.length === 1, "Regreen opens one pull request");
  check(repo.runs.at(-1)?.conclusion === "success", "CI passes on it");
}

export const format: Scenario = {
  name: "format",
  about: "Unformatted code lands on main. The project's own prettier mends it.",
  example: "receipts",
  model: "none",
  outcome: "proposed",
  async play(stage) {
    const path = "src/receipt.js";
    const addition =
      "\nexport function footer( lines ){\n    return line({name:'Total',cents:lines.reduce((sum,l)=>sum+l.cents,0)})\n}\n";
    stage.repo.push({
      branch: "main",
      files: { [path]: stage.repo.readFile("main", path) + addition },
      message: "Add a footer with the total",
    });
    await expectGreenPull(stage);
  },
};

export const lockfile: Scenario = {
  name: "lockfile",
  about: "A dependency is added to package.json and not to the lockfile. npm mends it.",
  example: "sessions",
  model: "none",
  outcome: "proposed",
  async play(stage) {
    const files = {
      ...edited(
        stage.repo,
        "package.json",
        '"dependencies": {\n',
        '"dependencies": {\n    "bytes": "3.1.2",\n',
      ),
      "src/quota.js":
        'import bytes from "bytes";\n\nexport const fits = (size, quota) => size <= bytes(quota);\n',
    };
    stage.repo.push({ branch: "main", files, message: "Limit the size of a session" });
    await expectGreenPull(stage);
  },
};

export const dependencyConflict: Scenario = {
  name: "dependency-conflict",
  about: "An upgrade needs a newer peer. The peer is raised, and the upgrade stays.",
  example: "basket",
  model: "none",
  outcome: "proposed",
  async play(stage) {
    const { repo } = stage;
    const files = {
      ...edited(repo, "package.json", '"redux-thunk": "2.4.2"', '"redux-thunk": "3.1.0"'),
      ...edited(repo, "src/basket.js", "{ default: thunk }", "{ thunk }"),
    };
    repo.push({ branch: "main", files, message: "Upgrade redux-thunk to 3" });
    await expectGreenPull(stage);
  },
};
