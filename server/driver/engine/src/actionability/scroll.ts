// Brings an element into view at once, whatever the page's `scroll-behavior`.
import { native, renderedAncestry } from '../elements/native';
import type { Point, Rect } from '../generated';
import { boxOf } from '../selectors/dom';
import { boundsOf, intersect, middleOf, ownBox, pointAt, viewport } from './geometry';

/** Where to put an element that something sticky covers, in the order tried. */
export const ALIGNMENTS: readonly ScrollLogicalPosition[] = ['end', 'center', 'start'];

const FIRST_TURN_MS = 50;
const MAX_TURN_MS = 500;
/** After a pause this long, the element is covered for another action. */
const TURNS_EXPIRE_MS = 1000;

/** By covered element, since the driver sends a new request whenever the cover changes. */
const turns = new WeakMap<Element, { index: number; endsAt: number }>();

/** Where to leave an element that is covered at every alignment: at first where it is, then at each for ever longer. */
export function alignmentToHold(element: Element): ScrollLogicalPosition | undefined {
  const now = performance.now();
  let turn = turns.get(element);
  if (!turn || now >= turn.endsAt) {
    const index = turn && now < turn.endsAt + TURNS_EXPIRE_MS ? turn.index + 1 : 0;
    turn = { index, endsAt: now + Math.min(FIRST_TURN_MS * Math.max(index, 1), MAX_TURN_MS) };
    turns.set(element, turn);
  }
  return turn.index ? ALIGNMENTS[(turn.index - 1) % ALIGNMENTS.length] : undefined;
}

type Revealable = Element & { scrollIntoViewIfNeeded(center: boolean): void };

/** The ancestors that have something to scroll, innermost first. */
export function scrollersAround(element: Element): Element[] {
  const page = document.scrollingElement;
  const scrollers = renderedAncestry(element)
    .slice(1)
    .filter(ancestor => ancestor !== page && overflows(ancestor) && clips(ancestor));
  return page && overflows(page) ? [...scrollers, page] : scrollers;
}

function overflows(element: Element): boolean {
  return (
    native(element, 'scrollHeight') > native(element, 'clientHeight') ||
    native(element, 'scrollWidth') > native(element, 'clientWidth')
  );
}

function clips(element: Element): boolean {
  return /auto|scroll|hidden/.test(getComputedStyle(element).overflow);
}

function portOf(scroller: Element): Rect {
  return scroller === document.scrollingElement ? viewport() : boxOf(scroller);
}

/** Scrolls as little as the browser would: not at all, to the nearest edge, or to the middle if it is out of sight. */
export function reveal(element: Element): void {
  if (!ownBox(element)) return centerPoint(element, () => middleOf(boundsOf(element)));
  const scrollers = scrollersAround(element);
  const isSmooth = (scroller: Element) => getComputedStyle(scroller).scrollBehavior === 'smooth';
  if (!scrollers.some(isSmooth)) return native(element as Revealable, 'scrollIntoViewIfNeeded').call(element, true);

  const box = boundsOf(element);
  const shown = scrollers.map(portOf).reduce(intersect, box);
  const isWhole = shown.width > box.width - 1 && shown.height > box.height - 1;
  if (isWhole && window.parent === window) return;
  align(element, shown.width > 0 && shown.height > 0 ? 'nearest' : 'center');
}

/** Reveals one point of the element, which may be far larger than the viewport. */
export function revealPosition(element: Element, position: Point): void {
  // Only the browser can scroll the documents around this one.
  if (window.parent !== window) reveal(element);
  centerPoint(element, () => pointAt(element, position));
}

export function align(element: Element, where: ScrollLogicalPosition): void {
  const boxed = renderedAncestry(element).find(ownBox) ?? element;
  native(boxed, 'scrollIntoView').call(boxed, { block: where, inline: where, behavior: 'instant' });
}

function centerPoint(element: Element, locate: () => Point): void {
  const excess = (at: number, start: number, size: number) =>
    at < start || at >= start + size ? at - start - size / 2 : 0;
  for (const scroller of scrollersAround(element)) {
    const { x, y } = locate();
    const port = portOf(scroller);
    const left = excess(x, port.x, port.width);
    const top = excess(y, port.y, port.height);
    if (left || top) scrollTo(scroller, native(scroller, 'scrollLeft') + left, native(scroller, 'scrollTop') + top);
  }
}

/** Returns a function that scrolls the element's ancestors back to where they are now. */
export function rememberScroll(element: Element): () => void {
  const offsets = scrollersAround(element).map(scroller => ({
    scroller,
    left: native(scroller, 'scrollLeft'),
    top: native(scroller, 'scrollTop'),
  }));
  return () => offsets.forEach(({ scroller, left, top }) => scrollTo(scroller, left, top));
}

function scrollTo(scroller: Element, left: number, top: number): void {
  const scroll: (options: ScrollToOptions) => void = native(scroller, 'scrollTo');
  scroll.call(scroller, { left, top, behavior: 'instant' });
}
