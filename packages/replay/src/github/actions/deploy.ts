import { type KnownAction, nothing } from "./action.ts";

export const deploy: KnownAction = {
  names:
    /deploy|publish|release|gh-pages|github-pages|wrangler-action|vercel-action|netlify|^changesets\/action$|^chromaui\/|git-auto-commit|add-and-commit|create-pull-request|github-push-action|^autofix-ci\//,
  plan: () => [{ ...nothing("It deploys, publishes or pushes."), role: "deploy" }],
};
