import { clipToTokens, estimateTokens } from "./tokens.ts";
import { type Turn, userTurn } from "./turns.ts";

/** Shares of the limit: for the replies of one turn, and for the note on what is left out. */
const REPLIES_SHARE = 0.4;
const NOTE_SHARE = 0.05;
const CALL_PREVIEW_LENGTH = 120;

interface Sized extends Turn {
  tokens: number;
}

/**
 * Leaves out old turns, to fit `limit` tokens. The system message, the first and the latest task and the
 * newest turn always stay, even if they alone are too much.
 */
export function compact(turns: Turn[], limit: number): Turn[] {
  const sized = turns.map((turn) => withClippedReplies(turn, limit * REPLIES_SHARE));
  const kept = new Set(turnsThatStay(sized, limit * (1 - NOTE_SHARE)));
  const leftOut = sized.filter((turn) => !kept.has(turn));
  if (leftOut.length === 0) return sized;
  const note = userTurn(describeLeftOut(leftOut, limit * NOTE_SHARE));
  return sized.flatMap((turn) => {
    if (kept.has(turn)) return [turn];
    return turn === leftOut[0] ? [note] : [];
  });
}

function withClippedReplies(turn: Turn, allowed: number): Sized {
  const tokens = estimateTokens(turn);
  if (tokens <= allowed) return { ...turn, tokens };
  const replies = turn.replies.map((reply) => ({
    ...reply,
    content: clipToTokens(reply.content, allowed / turn.replies.length),
  }));
  const clipped = { message: turn.message, replies };
  return { ...clipped, tokens: estimateTokens(clipped) };
}

/**
 * Replays how the history grew, and frees half the room each time it was full. So the cuts depend on
 * nothing but the history, and a longer one has the same: caches keep hitting, even after a restart.
 */
function turnsThatStay(turns: Sized[], limit: number): Sized[] {
  let kept: Sized[] = [];
  let tokens = 0;
  for (const turn of turns) {
    kept.push(turn);
    tokens += turn.tokens;
    if (tokens <= limit) continue;
    kept = freeHalfTheRoom(kept, limit);
    tokens = total(kept);
  }
  return kept;
}

function freeHalfTheRoom(turns: Sized[], limit: number): Sized[] {
  const tasks = turns.filter(({ message }) => message.role === "user" && !message.reminder);
  const isPinned = (turn: Sized): boolean =>
    turn.message.role === "system" || turn === tasks[0] || turn === tasks.at(-1);
  const target = (limit + total(turns.filter(isPinned))) / 2;
  // A reminder means nothing without the reply that it is about.
  const newest = turns.slice(turns.at(-1)?.message.reminder ? -2 : -1);
  let tokens = total(turns);
  return turns.filter((turn) => {
    if (tokens <= target || isPinned(turn) || newest.includes(turn)) return true;
    tokens -= turn.tokens;
    return false;
  });
}

function total(turns: Sized[]): number {
  return turns.reduce((sum, { tokens }) => sum + tokens, 0);
}

function describeLeftOut(turns: Turn[], tokens: number): string {
  const calls = turns
    .flatMap(({ message }) => (message.role === "assistant" ? (message.tool_calls ?? []) : []))
    .map(({ function: called }) => `${called.name} ${called.arguments}`.slice(0, CALL_PREVIEW_LENGTH))
    .map((call) => call.replace(/\s+/g, " ").toWellFormed());
  const opening = `${turns.length} earlier steps are left out to fit the context window. Changes to files still stand; read again what you need.`;
  if (calls.length === 0) return opening;
  return `${opening} Their calls were:\n${clipToTokens(calls.join("\n"), tokens / 2)}`;
}
