/** Between what prose and what dense code or logs come to. No one tokenizer would fit every model. */
const BYTES_PER_TOKEN = 3.5;

export function estimateTokens(value: unknown): number {
  return Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);
}

/** Keeps both ends of a text that is longer than about `tokens`. */
export function clipToTokens(text: string, tokens: number): string {
  const share = tokens / estimateTokens(text);
  if (share >= 1) return text;
  const kept = Math.floor((text.length * share) / 2);
  const gap = `\n[${text.length - 2 * kept} characters are left out to fit the context window.]\n`;
  return (text.slice(0, kept) + gap + text.slice(text.length - kept)).toWellFormed();
}
