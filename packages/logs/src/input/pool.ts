import { shapeOf } from "../signals.ts";
import type { Passage } from "./lines.ts";
import { decode, type Page } from "./pages.ts";
import { Salvage } from "./salvage.ts";

/** A page costs its bytes, and this much more for each line, because analysis is paid by the line. */
const LINE_COST = 150;
/** A log that costs no more than this is analysed whole. */
const BUDGET = 8_000_000;
const BUDGET_AFTER_THINNING = 3_000_000;
/** Thinning often lets dropped pages be collected while they are young, which keeps the heap small. */
const BUDGET_BETWEEN_THINNINGS = 4_000_000;
const TAIL_BUDGET = 800_000;
const MAX_HITS_PER_PAGE = 100;
const SHAPE_REACH = 80;
const SHAPE_SLOTS = 2 ** 22;

/** The first group holds landmarks: a step's start or failure, the commit, the cache. The rest are words of alarm. */
const NOTABLE =
  /(##\[error\]|##\[group\]Run |HEAD is now at|restored from key|ERROR: Job|The command ")|FAIL|ERR|[Ee]rror[: []|rror\b|xception|[Ff]ail(?:ed|ure|ing)|[Ff]atal|FATAL|panic|Traceback|not ok|\[warn\]|reformat|\xe2(?:\x9c[\x95-\x98]|\x97\x8f)|\.py:\d+:\d/g;
const LANDMARK_HEAT = 1000;

interface HeldPage extends Page {
  heat?: number;
}

/**
 * Holds the pages that are worth analysing. Past its budget it keeps the log's end, and the pages with
 * alarming lines of a shape not seen before, so that the cost of analysis does not grow with the log.
 */
export class PagePool {
  #pages: HeldPage[] = [];
  #cost = 0;
  #lastHeat = 0;
  #salvage = new Salvage();
  #seenShapes?: Uint8Array;

  add(page: Page): void {
    this.#pages.push(page);
    this.#cost += costOf(page);
    if (this.#cost > (this.#seenShapes ? BUDGET_BETWEEN_THINNINGS : BUDGET)) this.#thin();
  }

  finish(): Passage[] {
    if (this.#seenShapes) this.#thin();
    const whole = this.#pages.map(({ firstLine, bytes }) => ({ firstLine, text: decode(bytes) }));
    return [...whole, ...this.#salvage.passages].sort((a, b) => a.firstLine - b.firstLine);
  }

  #thin(): void {
    this.#warmNewPages();
    const tail = takeWithin(this.#pages.toReversed(), TAIL_BUDGET);
    const hottest = this.#pages.slice(0, -tail.length).sort((a, b) => (b.heat ?? 0) - (a.heat ?? 0));
    const hot = takeWithin(hottest, BUDGET_AFTER_THINNING - TAIL_BUDGET);
    for (const page of hottest.slice(hot.length)) if (page.heat) this.#salvage.takeFrom(page);
    const kept = [...hot, ...tail];
    this.#pages = kept.sort((a, b) => a.firstLine - b.firstLine);
    this.#cost = kept.reduce((sum, page) => sum + costOf(page), 0);
  }

  /** A failure's block may run over a page's edge, so a page shares its heat with its neighbours. */
  #warmNewPages(): void {
    for (const [index, page] of this.#pages.entries()) {
      if (page.heat !== undefined) continue;
      const heat = this.#heatOf(page);
      const previous = this.#pages[index - 1];
      if (previous) previous.heat = Math.max(previous.heat ?? 0, heat / 2);
      page.heat = Math.max(heat, this.#lastHeat / 2);
      this.#lastHeat = heat;
    }
  }

  /** The heat of a page's rarest notable line. */
  #heatOf({ bytes }: Page): number {
    this.#seenShapes ??= new Uint8Array(SHAPE_SLOTS);
    let heat = 0;
    NOTABLE.lastIndex = 0;
    for (let hits = 0; hits < MAX_HITS_PER_PAGE; hits++) {
      const match = NOTABLE.exec(bytes);
      if (!match) break;
      const lineEnd = bytes.indexOf("\n", match.index) + 1 || bytes.length;
      const slot = shapeOf(bytes, match.index, Math.min(lineEnd, match.index + SHAPE_REACH)) % SHAPE_SLOTS;
      const sightings = Math.min((this.#seenShapes[slot] ?? 0) + 1, 255);
      this.#seenShapes[slot] = sightings;
      heat = Math.max(heat, (match[1] ? LANDMARK_HEAT : 1) / sightings);
      NOTABLE.lastIndex = lineEnd;
    }
    return heat;
  }
}

function costOf(page: Page): number {
  return page.bytes.length + LINE_COST * page.lineCount;
}

/** The leading pages that fit the budget, and at least one. */
function takeWithin(pages: HeldPage[], budget: number): HeldPage[] {
  let cost = 0;
  const firstTooMany = pages.findIndex((page) => {
    cost += costOf(page);
    return cost > budget;
  });
  return firstTooMany < 0 ? pages : pages.slice(0, Math.max(firstTooMany, 1));
}
