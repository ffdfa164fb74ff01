import type { Mirror } from "@regreen/workspace";

/** What CI checks out for a head: the head itself, or its merge with a pull request's target. */
export async function testedCommit(
  mirror: Mirror,
  head: string,
  target: string | undefined,
): Promise<{ commit: string } | { conflicts: string[] }> {
  if (!target || (await mirror.isAncestor(target, head))) return { commit: head };
  const merged = await mirror.merge(target, head);
  if ("conflicts" in merged) return merged;
  return { commit: await mirror.commit(merged.tree, [target, head], `Merge ${head} into ${target}`) };
}
