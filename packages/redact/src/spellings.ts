/** Anything shorter would mask ordinary words. */
const MIN_LENGTH = 6;

/** The ways in which a known secret turns up in text. */
export function spellingsOf(secret: string): string[] {
  const whole = secret.trim();
  if (whole.length < MIN_LENGTH) return [];
  const encoded = [0, 1, 2].map((offset) => base64At(whole, offset));
  const spellings = [
    whole,
    ...linesOf(whole),
    Buffer.from(whole).toString("latin1"),
    Buffer.from(whole).toString("hex"),
    Buffer.from(whole).toString("base64"),
    JSON.stringify(whole).slice(1, -1),
    encodeURIComponent(whole.toWellFormed()),
    new URLSearchParams({ "": whole }).toString().slice(1),
    ...encoded,
    ...encoded.map((text) => text.replaceAll("+", "-").replaceAll("/", "_")),
  ];
  return [...new Set(spellings)].filter((spelling) => spelling.length >= MIN_LENGTH);
}

/** The characters that the secret alone decides, when it stands `offset` bytes into a base64 group. */
function base64At(secret: string, offset: number): string {
  const bytes = Buffer.concat([Buffer.alloc(offset), Buffer.from(secret)]);
  return bytes.toString("base64").slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
}

/** A key of many lines is also masked line by line, since logs put their own text between them. */
function linesOf(secret: string): string[] {
  return secret.split(/\r?\n/).filter((line) => line.length >= 16 && !line.startsWith("-----"));
}
