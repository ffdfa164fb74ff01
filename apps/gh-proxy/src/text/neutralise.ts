import { type BlockStyle, writeDocument } from "./blocks.ts";
import { cutAt, defuseBotCalls, defuseKeywords, dropControls } from "./defuse.ts";
import { type Node, parseMarkdown } from "./parse.ts";

const CUT_NOTICE = "\n\n*This text was cut to fit.*";

/** Logs are what makes a text long, so code blocks are shortened before anything else is cut. */
const CODE_LENGTHS = [Number.POSITIVE_INFINITY, 30_000, 8000, 2000];

export type TextStyle = Omit<BlockStyle, "maxCodeLength">;

/**
 * The agent's Markdown as inert Markdown of at most `limit` characters. It is parsed and written anew rather
 * than patched, so only what the writer knows how to write reaches the forge.
 */
export function neutralise(markdown: string, limit: number, style: TextStyle): string {
  // A squash merge turns a PR's body into a commit message, where a code block shelters no keyword.
  const defuse = style.place === "pull" ? defuseKeywords : defuseBotCalls;
  const write = (nodes: Node[], maxCodeLength: number): string =>
    defuse(writeDocument(nodes, { ...style, maxCodeLength }));
  const whole = style.mask(dropControls(markdown.replace(/\r\n?/g, "\n")));
  let source = cutAt(whole, 4 * limit);
  for (;;) {
    const nodes = parseMarkdown(source);
    let text = "";
    for (const maxCodeLength of CODE_LENGTHS) {
      const isWhole = source === whole && maxCodeLength === Number.POSITIVE_INFINITY;
      text = write(nodes, maxCodeLength) + (isWhole ? "" : CUT_NOTICE);
      if (text.length <= limit || source === "") return text;
    }
    source = cutAt(source, Math.floor(source.length * 0.95 * (limit / text.length)));
  }
}
