import markdownIt, { type StateBlock, type Token } from "markdown-it";

/** A token with what lies between its opening and its closing. */
export interface Node {
  token: Token;
  children: Node[];
}

const FOLD_LINE = /^(?:<\/details>|(?=<)(?:<details(?: open)?>)?\s*(?:<summary>(?<summary>.*)<\/summary>)?)$/;

// Raw HTML is read as text. Link definitions are off, or a log line such as `[error]: failed` would vanish.
const parser = markdownIt({ html: false, linkify: true, maxNesting: 20 }).disable("reference");
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
parser.validateLink = (url) => /^https?:\/\//i.test(url);
parser.block.ruler.before("table", "fold", readFoldLine, { alt: ["paragraph", "blockquote"] });

export function parseMarkdown(source: string): Node[] {
  return nest(parser.parse(source, {}));
}

/** The only HTML that is kept: `<details>`, `<summary>` and `</details>` on lines of their own, at the top level. */
function readFoldLine(state: StateBlock, line: number, _end: number, onlyAsking: boolean): boolean {
  const text = state.src.slice(state.bMarks[line], state.eMarks[line]).trimEnd();
  const match = FOLD_LINE.exec(text);
  if (!match || onlyAsking) return match !== null;
  if (state.level > 0) return false;
  if (text === "</details>") state.push("fold_end", "", 0);
  if (text.startsWith("<details"))
    state.push("fold_start", "", 0).info = text.startsWith("<details open") ? " open" : "";
  if (match.groups?.summary !== undefined) state.push("summary", "", 0).content = match.groups.summary;
  state.line = line + 1;
  return true;
}

function nest(tokens: Token[]): Node[] {
  const roots: Node[] = [];
  const open = [roots];
  for (const token of tokens) {
    if (token.nesting < 0) open.pop();
    else {
      const node = { token, children: nest(token.children ?? []) };
      open.at(-1)?.push(node);
      if (token.nesting > 0) open.push(node.children);
    }
  }
  return roots;
}
