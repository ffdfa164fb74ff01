export type Counts = Map<string, number>;

export function countAll(keys: Iterable<string>): Counts {
  const counts: Counts = new Map();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** The items that `others` has no counterpart for; each counterpart serves once. */
export function subtract<Item>(items: Item[], others: Item[], keyOf: (item: Item) => string): Item[] {
  const counts = countAll(others.map(keyOf));
  return items.filter((item) => {
    const key = keyOf(item);
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return left <= 0;
  });
}

export function words(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

/** How much two sets overlap, from 0 to 1. */
export function similarity(left: Set<string>, right: Set<string>): number {
  return (2 * left.intersection(right).size) / (left.size + right.size || 1);
}

/** Past this many comparisons, an item is only compared with those at about the same position. */
const MAX_COMPARISONS = 50_000;

/** Pairs the items of two lists in passes; each pass takes from what the earlier ones left. */
export class Matching<Item> {
  readonly pairs: [Item, Item][] = [];
  before: Item[];
  after: Item[];

  constructor(before: Item[], after: Item[]) {
    this.before = before;
    this.after = after;
  }

  byKey(keyOf: (item: Item) => string): this {
    if (this.before.length === 0 || this.after.length === 0) return this;
    const waiting = Map.groupBy(this.after.toReversed(), keyOf);
    return this.#take(this.before.map((item) => [item, waiting.get(keyOf(item))?.pop()]));
  }

  /** Takes the best scores first; a score of 0 is no match. */
  byScore(score: (before: Item, after: Item) => number): this {
    const reach = Math.ceil(MAX_COMPARISONS / this.before.length);
    const scored = this.before.flatMap((before, index) => {
      const middle = Math.floor((index * this.after.length) / this.before.length);
      const nearby = this.after.slice(Math.max(0, middle - reach), middle + reach);
      return nearby.map((after) => ({ before, after, value: score(before, after) }));
    });
    const ranked = scored.filter(({ value }) => value > 0).sort((a, b) => b.value - a.value);
    return this.#take(ranked.map(({ before, after }) => [before, after]));
  }

  #take(candidates: [Item, Item | undefined][]): this {
    const taken = new Set<Item>();
    for (const [before, after] of candidates) {
      if (after === undefined || taken.has(before) || taken.has(after)) continue;
      taken.add(before).add(after);
      this.pairs.push([before, after]);
    }
    this.before = this.before.filter((item) => !taken.has(item));
    this.after = this.after.filter((item) => !taken.has(item));
    return this;
  }
}

/** Computes a result once for each object. */
export function memoised<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const cache = new WeakMap<Key, Result>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as Result;
  };
}
