import { SetupError } from "@regreen/config/errors";
import type { ChainHead } from "@regreen/gh-proxy/audit";

const MS_PER_UNIT: Record<string, number> = {
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
  w: 604_800_000,
};

export function parseCount(flag: string, text: string): number {
  if (!/^#?[1-9]\d{0,14}$/.test(text)) throw new SetupError(`${flag} takes a number above 0, not "${text}".`);
  return Number(text.replace("#", ""));
}

export function parseCommit(text: string): string {
  if (/^[0-9a-f]{4,40}$/i.test(text)) return text;
  throw new SetupError(`--commit takes 4 to 40 characters of a commit's id, not "${text}".`);
}

export function parseSince(text: string): Date {
  const [, amount, unit = ""] = /^(\d{1,5}) ?([smhdw])$/i.exec(text) ?? [];
  if (amount) return new Date(Date.now() - Number(amount) * (MS_PER_UNIT[unit.toLowerCase()] ?? 0));
  if (/^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(Date.parse(text))) return new Date(text);
  throw new SetupError(`--since takes a time such as 2027-01-31T09:00Z or an age such as 2h, not "${text}".`);
}

export function parseHead(text: string): ChainHead {
  const [, id, hash] = /^(\d+):([0-9a-f]{64})$/.exec(text) ?? [];
  if (!hash) throw new SetupError("--head takes an auditHead from the proxy's log, as <row>:<hash>.");
  return { id: Number(id), hash };
}
