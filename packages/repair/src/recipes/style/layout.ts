/** How the files of one language differ from plain words, as far as formatters go. */
interface Language {
  files: RegExp;
  /** Formatters move these past code. */
  comments?: RegExp;
  /** Formatters sort these. */
  imports?: RegExp;
  /** Formatters add, remove or renumber these, as when they join two strings. */
  optional?: RegExp;
}

const SLASH_COMMENTS = /\/\/.*|\/\*[\s\S]*?(?:\*\/|(?![\s\S]))/g;
const LANGUAGES: Language[] = [
  {
    files: /\.[cm]?[jt]sx?$/,
    comments: SLASH_COMMENTS,
    imports: /^import\b[^"';]{0,2000}["'][^"'\n]{0,500}["']/gm,
  },
  { files: /\.pyi?$/, comments: /#.*/g, optional: /["']\s*[urbf]{0,2}["']|(?<![\w\\])[urbf]{1,2}(?=["'])/gi },
  { files: /\.go$/, comments: SLASH_COMMENTS, imports: /^import ?\([^)]{0,20000}\)/gm },
  {
    files: /\.rs$/,
    comments: SLASH_COMMENTS,
    imports: /\b(?:pub(?:\(\w+\))? )?(?:use [^;]{0,5000}|mod \w+|extern crate [\w ]{0,200});/g,
    optional: /\bderive(?=\()|(?<=\bextern )"C"/g,
  },
];
const OTHER_TEXT: Language = { files: /./, optional: /^[ \t>]*\d+[.)](?= )|&amp;/gm };

const WORD = /0[xob][\da-f_]+|(?:\d[\d_]*(?:\.\d*)?|(?<!\.)\.\d+)(?:e[+-]?\d+)?|\p{L}[\p{L}\p{N}]*/giu;
/** A lone `|` is missing, since formatters add and drop one at the start of a union. */
const WORD_OR_OPERATOR = new RegExp(`${WORD.source}|\\|\\||[-+*/%<>=!&^~?@$_[\\]]`, "giu");

/**
 * Whether two versions of a file have the same words, numbers and operators in the same order. `mayDrop` lets
 * the later one leave some out, as `gofmt -s` does.
 */
export function differsOnlyInLayout(path: string, before: string, after: string, mayDrop = false): boolean {
  const language = LANGUAGES.find(({ files }) => files.test(path)) ?? OTHER_TEXT;
  // What looks like a comment may be part of a string or of JSX text, so either reading will do.
  return [language, { ...language, comments: undefined }].some((reading) => {
    const [old, now] = [substanceOf(before, reading), substanceOf(after, reading)];
    return (mayDrop || old.length === now.length) && isSubsequence(now, old);
  });
}

function substanceOf(text: string, { files, comments, imports, optional }: Language): string[] {
  const isCode = files !== OTHER_TEXT.files;
  let rest = optional ? text.replace(optional, "") : text;
  const takeOut = (pattern: RegExp | undefined): string => {
    if (!pattern) return "";
    const taken = rest.match(pattern)?.join("\n") ?? "";
    rest = rest.replace(pattern, " ");
    return taken;
  };
  const commentWords = tokensOf(takeOut(comments), WORD).sort();
  const importWords = [...new Set(tokensOf(takeOut(imports), WORD))].sort();
  const body = isCode ? tokensOf(rest, WORD_OR_OPERATOR) : tokensOf(rest.toLowerCase(), WORD);
  return [...commentWords, ...importWords, ...body];
}

function tokensOf(text: string, pattern: RegExp): string[] {
  // Formatters also settle the case of escapes, and the spelling of numbers.
  const tokens = text.replace(/\\[xu][\da-f]+/gi, (code) => code.toLowerCase()).match(pattern) ?? [];
  return tokens.map((token) => (/^\.?\d/.test(token) ? String(Number(token.replaceAll("_", ""))) : token));
}

function isSubsequence(part: string[], whole: string[]): boolean {
  let matched = 0;
  for (const token of whole) if (token === part[matched]) matched++;
  return matched === part.length;
}
