import type { Hook } from "./records.ts";
import { userShape } from "./shapes/accounts.ts";
import { repositoryShape } from "./shapes/repository.ts";
import type { RepoState } from "./world.ts";

export interface Announcement {
  /** The event's name, with its action after a dot. */
  type: string;
  actor: string;
  summary: string;
  fields: Record<string, unknown>;
}

/** Tells the repository's hooks and the timeline of something that happened. */
export function announce(repo: RepoState, news: Announcement, hooks: Hook[] = repo.hooks): void {
  const { world } = repo;
  const { actor, summary, fields } = news;
  const [event = "", action] = news.type.split(".");
  const { app } = world.options.credentials;
  const payload = {
    ...(action && { action }),
    repository: repositoryShape(repo),
    sender: userShape(world, actor),
    ...(app && event !== "ping" && { installation: { id: app.installationId, node_id: "installation" } }),
    ...fields,
  };
  world.webhooks.publish({ event, action, repo: repo.fullName, actor, summary, payload }, hooks);
}
