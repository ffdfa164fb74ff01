import { cutAt, defuseKeywords, defuseMentions } from "./defuse.ts";
import { guardLineStarts, type InlineStyle, longestTickRun, writeInline } from "./inline.ts";
import type { Node } from "./parse.ts";

export interface BlockStyle {
  mask: (text: string) => string;
  /** A longer code block loses its end. */
  maxCodeLength: number;
  place: "comment" | "offer" | "pull";
}

/** Languages that a forge draws or acts on, rather than shows. */
const ACTIVE_LANGUAGE = /^(?:suggestion|math|mermaid|geojson|topojson|stl|plantuml)$/;
const DIFF_LANGUAGE = /diff|patch/;

/** Writes a parsed document back. Every block that it opens is closed, so nothing that follows can be hidden. */
export function writeDocument(nodes: Node[], style: BlockStyle): string {
  const blocks: string[] = [];
  let openFolds = 0;
  for (const [index, node] of nodes.entries()) {
    const { type, info, content } = node.token;
    if (type === "fold_start") {
      blocks.push(`<details${info}>`);
      openFolds += 1;
    } else if (type === "summary") {
      const title = writeSummary(style.mask(content));
      const opensFold = nodes[index - 1]?.token.type === "fold_start";
      blocks.push(opensFold ? `${blocks.pop()}<summary>${title}</summary>` : `<p>${title}</p>`);
    } else if (type !== "fold_end") blocks.push(writeBlock(node, style));
    else if (openFolds > 0) {
      blocks.push("</details>");
      openFolds -= 1;
    }
  }
  return [...blocks, ...Array(openFolds).fill("</details>")].join("\n\n");
}

export function fenced(code: string, language: string): string {
  const fence = "`".repeat(Math.max(3, longestTickRun(code) + 1));
  const block = `${fence}${language}\n${code.replace(/\n$/, "")}\n${fence}`;
  // Bots take a slash at the very start of a line for a command. An indented fence shows the same text.
  return /^\/[a-z]/im.test(code) ? indent(block, " ", " ") : block;
}

function writeBlock({ token, children }: Node, style: BlockStyle): string {
  switch (token.type) {
    case "heading_open":
      return `${"#".repeat(Number(token.tag[1]))} ${writeProse(children, style).replaceAll("\n", " ")}`;
    case "fence":
    case "code_block":
      return fenced(shorten(token.content, style.maxCodeLength), languageOf(token.info, style));
    case "blockquote_open":
      return indent(writeBlocks(children, style), "> ", "> ");
    case "bullet_list_open":
      return writeList(children, () => `${token.markup} `, style);
    case "ordered_list_open":
      return writeList(children, (item) => `${item.token.info}${token.markup} `, style);
    case "table_open":
      return writeTable(children, style);
    case "hr":
      return "---";
    default:
      return guardLineStarts(writeProse(children, style));
  }
}

function writeProse(nodes: Node[], style: InlineStyle): string {
  return defuseKeywords(writeInline(nodes, style));
}

function writeBlocks(nodes: Node[], style: BlockStyle): string {
  return nodes.map((node) => writeBlock(node, style)).join("\n\n");
}

function writeList(items: Node[], markerOf: (item: Node) => string, style: BlockStyle): string {
  const written = items.map((item) => {
    const marker = markerOf(item);
    return indent(writeBlocks(item.children, style), marker, " ".repeat(marker.length));
  });
  return written.join("\n");
}

function writeTable(sections: Node[], style: BlockStyle): string {
  const rows = sections.flatMap((section) => section.children).map((row) => row.children);
  const cells = rows.map((row) => row.map((cell) => writeProse(cell.children, { ...style, inTable: true })));
  const [header = [], ...body] = cells;
  return [header, header.map(() => "---"), ...body].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

/** A summary is HTML, where Markdown's code spans mean nothing. */
function writeSummary(text: string): string {
  const escaped = defuseMentions(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return escaped.replace(/`([^`]+)`/g, "<code>$1</code>");
}

function languageOf(info: string, { place }: BlockStyle): string {
  const language = /^[\w+#-]{0,20}/.exec(info.trim())?.[0].toLowerCase() ?? "";
  // In an offer, the proxy's own diff must be the only one.
  const isReserved = ACTIVE_LANGUAGE.test(language) || (place === "offer" && DIFF_LANGUAGE.test(language));
  return isReserved ? "text" : language;
}

function shorten(code: string, limit: number): string {
  return code.length <= limit ? code : `${cutAt(code, limit)}\n… cut: ${code.length - limit} more characters`;
}

function indent(text: string, first: string, rest: string): string {
  return first + text.replaceAll("\n", `\n${rest}`);
}
