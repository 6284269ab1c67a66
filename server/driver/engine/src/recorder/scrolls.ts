// Notices a row that exists only because the person scrolled to it. Playwright scrolls to any other by itself.
import { renderedAncestry } from '../elements/native';
import type { Gesture, Point } from '../generated';
import { boxOf, textContent } from '../selectors/dom';

type Turns = Pick<Extract<Gesture, { kind: 'scroll' }>, 'jump' | 'step' | 'turns'>;

/** With no `list`, the page scrolls. */
export interface Journey extends Turns {
  list?: Element;
}

/** How a list stood before the person scrolled it. */
interface Origin {
  offset: Point;
  /** Of all that it scrolls through. */
  height: number;
}

/** A longer way than this, in turns, starts with a jump that leaves `TURNS_AFTER_JUMP`. */
const MAX_WALK = 16;
const TURNS_AFTER_JUMP = 8;
/** Rows may have been added since the recording. A list that loads as it goes also needs time. */
const SPARE_TURNS = 40;
const SPARE_TURNS_IF_LOADING = 200;

const pageScroller = () => document.scrollingElement ?? document.documentElement;
const offsetOf = (list: Element): Point => ({ x: list.scrollLeft, y: list.scrollTop });

/** The outermost element around `element` that is still one item of the list. */
function rowOf(element: Element, list: Element): Element {
  let row = element;
  for (const ancestor of renderedAncestry(element).slice(1)) {
    const { height } = boxOf(ancestor);
    if (ancestor === list || height === 0 || height > list.clientHeight / 2) break;
    row = ancestor;
  }
  return row;
}

function turnsTo(element: Element, list: Element, origin: Origin): Turns {
  const now = offsetOf(list);
  const isDown = now.y !== origin.offset.y;
  const box = boxOf(element);
  const frame = list === pageScroller() ? { x: 0, y: 0 } : boxOf(list);
  const size = isDown ? list.clientHeight : list.clientWidth;
  const place = isDown ? now.y + box.y - frame.y : now.x + box.x - frame.x;
  const way = place - size / 2 - (isDown ? origin.offset.y : origin.offset.x);
  // With half a list at a time, the row is still there if the drawing lags by a turn.
  const step = Math.sign(way) * Math.max(1, Math.round(size / 2));
  const along = (length: number) => (isDown ? { x: 0, y: length } : { x: length, y: 0 });
  const needed = Math.ceil(way / step) || 1;
  if (list.scrollHeight > origin.height + size) return { step: along(step), turns: needed + SPARE_TURNS_IF_LOADING };
  if (needed <= MAX_WALK) return { step: along(step), turns: needed + SPARE_TURNS };
  return { jump: along((needed - TURNS_AFTER_JUMP) * step), step: along(step), turns: TURNS_AFTER_JUMP + SPARE_TURNS };
}

export class Scrolls {
  /** A `scroll` event comes after the move, so where each list was is noted beforehand. */
  private readonly known = new WeakMap<Element, Origin>();
  private readonly moved = new Map<Element, Origin>();
  /** The page's text when the person began to scroll. Any other scrolling is a step's work, which a replay repeats. */
  private textBefore?: string;

  /** The pointer has come to the element. */
  meet(element: Element): void {
    for (const ancestor of renderedAncestry(element)) if (!this.known.has(ancestor)) this.note(ancestor);
  }

  /** By the wheel, a scrollbar or a key that is no step. */
  begin(element: Element): void {
    if (this.textBefore !== undefined) return;
    this.textBefore = textContent(document.documentElement) ?? '';
    for (const ancestor of renderedAncestry(element)) {
      const shadow = ancestor.shadowRoot;
      if (shadow) this.textBefore += shadow.textContent;
      const known = this.known.get(ancestor);
      if (known) known.height = ancestor.scrollHeight;
    }
  }

  scrolled(event: Event): void {
    const list = event.target instanceof Element ? event.target : pageScroller();
    if (this.textBefore !== undefined && !this.moved.has(list)) {
      this.moved.set(list, this.known.get(list) ?? { offset: { x: 0, y: 0 }, height: list.scrollHeight });
    }
    this.note(list);
  }

  /** A step has been reported, and a replay will have come this far. */
  end(): void {
    this.textBefore = undefined;
    this.moved.clear();
  }

  /** `revealed` has come up under the pointer since. */
  leadingTo(element: Element, revealed?: Element): Journey | undefined {
    for (const list of renderedAncestry(element).slice(1)) {
      const origin = this.moved.get(list);
      const now = offsetOf(list);
      if (!origin || (now.x === origin.offset.x && now.y === origin.offset.y)) continue;
      // By its text, since a list may use its elements again for other rows, or make new ones for the same.
      const text = (textContent(rowOf(element, list)) ?? '').replace((revealed && textContent(revealed)) ?? '', '');
      if (this.textBefore?.includes(text)) return undefined;
      return { list: list === pageScroller() ? undefined : list, ...turnsTo(element, list, origin) };
    }
    return undefined;
  }

  private note(list: Element): void {
    this.known.set(list, { offset: offsetOf(list), height: list.scrollHeight });
  }
}
