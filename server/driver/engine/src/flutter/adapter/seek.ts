// Only the rows near a list's window exist. To find another, the lists are swept, and put back if it is not in them.
import {
  calibrate,
  extentOf,
  isVertical,
  listsAround,
  marginsOf,
  offsetOf,
  reveal,
  scrollableLists,
  scrollTo,
  spanIn,
} from './scrolling';
import { frame, pause } from './time';

/** What is merely late gets this long to come before anything moves. */
const GRACE_MS = 500;
const IDLE_MS = 50;
/** A search that nobody has asked after for this long has timed out or been cancelled. */
const ABANDONED_MS = 1000;
/** Of the length that the present rows cover, so that no row is passed over. */
const STRIDE = 0.9;
/** A list may have no end, so now and then a sweep looks at where it began. */
const STRETCHES_BETWEEN_RETURNS = 20;

interface Sweep {
  origin: number;
  direction: -1 | 1;
  /** How far it has come in that direction. */
  furthest: number;
  stretches: number;
}

const areaOf = (list: Element) => list.clientWidth * list.clientHeight;

class Search {
  readonly began = performance.now();
  /** The lists that are not where they were, in the order that they left. */
  readonly sweeps = new Map<Element, Sweep>();
  private swept = new WeakSet<Element>();
  /** The lists' lengths once all had been swept. When they change there are new rows, and it starts again. */
  private lengths?: string;
  expiry?: ReturnType<typeof setTimeout>;

  /** The largest list goes first, and before it those that are inside it, while they are there. */
  nextList(): Element | undefined {
    for (const list of this.sweeps.keys()) if (!list.isConnected) this.sweeps.delete(list);
    const lists = scrollableLists();
    const lengths = lists.map(extentOf).join();
    if (this.lengths !== undefined && this.lengths !== lengths) this.swept = new WeakSet();
    const open = lists.filter(list => ![list, ...listsAround(list)].some(each => this.swept.has(each)));
    const current = [...this.sweeps.keys()].at(-1) ?? open.toSorted((a, b) => areaOf(b) - areaOf(a))[0];
    this.lengths = current ? undefined : lengths;
    return open.findLast(list => current?.contains(list)) ?? current;
  }

  private async sweepOf(list: Element): Promise<Sweep> {
    await calibrate(list);
    const origin = offsetOf(list);
    const sweep = this.sweeps.get(list) ?? { origin, furthest: origin, direction: -1, stretches: 0 };
    this.sweeps.set(list, sweep);
    return sweep;
  }

  /** Towards the start first, since that way is sure to end. */
  async stretch(list: Element): Promise<void> {
    for (const outer of listsAround(list)) await this.sweepOf(outer);
    await reveal(list);
    const sweep = await this.sweepOf(list);
    if (++sweep.stretches % STRETCHES_BETWEEN_RETURNS === 0) return scrollTo(list, sweep.origin);
    if (await advance(list, sweep)) return;
    if (sweep.direction < 0) {
      sweep.direction = 1;
      sweep.furthest = sweep.origin;
      if (await advance(list, sweep)) return;
    }
    await scrollTo(list, sweep.origin);
    this.sweeps.delete(list);
    this.swept.add(list);
    // Its estimated length follows a frame later.
    await frame();
  }

  async end(found?: Element): Promise<void> {
    for (const [list, { origin }] of [...this.sweeps].reverse()) {
      if (!found || !list.contains(found)) await scrollTo(list, origin);
    }
    if (found && [...this.sweeps.keys()].some(list => list.contains(found))) await reveal(found);
  }
}

/** Goes on by a window's length and the rows that Flutter keeps ready. Says whether that showed anything new. */
async function advance(list: Element, sweep: Sweep): Promise<boolean> {
  const { direction, furthest } = sweep;
  const [from, to] = spanIn(list, list);
  const [before, after] = marginsOf(list);
  // A pager, such as that of a tab bar, keeps no rows ready. It is not to be leafed through.
  if (!isVertical(list) && (direction < 0 ? before : after) < 1) return false;
  const stride = STRIDE * (to - from + 2 * Math.max(before, after));
  await scrollTo(list, furthest + direction * stride);
  sweep.furthest = offsetOf(list);
  return (sweep.furthest - furthest) * direction > 1;
}

const searches = new Map<string, Search>();
let queue: Promise<unknown> = Promise.resolve();

/** One thing at a time moves the lists. */
function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

export const isSeeking = (key?: string) => (key === undefined ? searches.size > 0 : searches.has(key));

/** Scrolls one stretch further and waits for its rows. False if there was nothing left to try. */
export async function seek(key: string): Promise<boolean> {
  const search = searches.get(key) ?? new Search();
  searches.set(key, search);
  clearTimeout(search.expiry);
  const hasTried = await inTurn(async () => {
    const list = searches.get(key) === search && search.nextList();
    if (!list) return false;
    const mustYield = [...searches.values()].some(other => other !== search && other.sweeps.size > 0);
    await (mustYield || performance.now() - search.began < GRACE_MS ? pause(IDLE_MS) : search.stretch(list));
    return true;
  });
  clearTimeout(search.expiry);
  search.expiry = setTimeout(() => searches.get(key) === search && endSearch(undefined, key), ABANDONED_MS);
  return hasTried;
}

/** Someone else has scrolled, and where they leave the list is where it belongs. */
export function yieldToWheel(event: WheelEvent): void {
  if (event.isTrusted) searches.clear();
}

/** Ends one search, or all of them. The lists that do not hold what was found go back to where they were. */
export function endSearch(found?: Element, key?: string): Promise<void> {
  const ended = [...searches].filter(([name]) => key === undefined || name === key);
  for (const [name] of ended) searches.delete(name);
  return inTurn(async () => {
    for (const [, search] of ended) await search.end(found);
  });
}
