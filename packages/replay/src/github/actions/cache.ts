import { gap, type KnownAction, nothing } from "./action.ts";

/** Every CI cache misses, so the steps that fill it run. */
export const cache: KnownAction = {
  names:
    /^([\w-]+\/cache(\/restore|\/save)?|swatinem\/rust-cache|[\w-]+\/(setup-github-actions-)?caching-for-turbo(repo)?|dtinth\/setup-github-actions-caching-for-turbo|felixmosh\/turborepo-gh-artifacts|google\/wireit|mozilla-actions\/sccache-action)$/,
  plan: ({ text }) => [
    text("fail-on-cache-miss") === "true"
      ? gap("artifact", "It needs files that another job put in the CI's cache.")
      : nothing("The CI's caches are not used."),
  ],
};
