import { needsNoOwnSecret } from "../policy/patch.ts";
import { enforce } from "../policy/verdict.ts";
import { plainTitle } from "../text/defuse.ts";
import { neutralise, type TextStyle } from "../text/neutralise.ts";
import type { Write } from "./context.ts";

/** Kept free in each body, for the proxy's own marker or closing line. */
const RESERVE = 200;

export function roomInBody({ repo }: Write): number {
  return repo.forge.limits.body - RESERVE;
}

/** The agent's Markdown as it may be posted. */
export function safeBody(
  write: Write,
  markdown: string,
  place: TextStyle["place"],
  room = roomInBody(write),
): string {
  const { redactor } = write.services;
  enforce(needsNoOwnSecret([markdown], redactor));
  return neutralise(markdown, room, { mask: redactor.text, place });
}

export function safeTitle({ services: { redactor }, repo }: Write, title: string): string {
  enforce(needsNoOwnSecret([title], redactor));
  return plainTitle(redactor.text(title), repo.forge.limits.title);
}
