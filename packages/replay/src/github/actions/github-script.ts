import { partsOf } from "../../expressions/evaluate.ts";
import { gap, type KnownAction, nothing } from "./action.ts";

/** Signs that a script fails the job, touches the machine or hands something to later steps. */
const HAS_EFFECT =
  /\b(setFailed|setOutput|exportVariable|addPath|throw|require|import|process\.exit|exec\.|io\.|return[ \t]+\S)/;

export const githubScript: KnownAction = {
  names: /^actions\/github-script$/,
  plan: ({ input }) => [
    partsOf(input("script") ?? "").some((part) => typeof part === "string" && HAS_EFFECT.test(part))
      ? gap("action", "It runs JavaScript with GitHub's API at hand, through actions/github-script.")
      : nothing("It only talks to GitHub's API."),
  ],
};
