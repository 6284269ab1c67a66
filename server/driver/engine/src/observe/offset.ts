// How far something is from being seen, in the viewport and in the scrollers around it.
import { styleOf } from '../aria/visibility';
import { perQuery } from '../selectors/cache';
import { boxOf, parentOrHost, slotOf } from '../selectors/dom';

/** The overflow of the root, or else of the body, is the viewport's. */
export function clips(element: Element): boolean {
  const root = document.documentElement;
  if (element === root || styleOf(element).overflowY === 'visible') return false;
  return element !== document.body || styleOf(root).overflowY !== 'visible';
}

const clipperOf = perQuery((element: Element): Element | null => {
  if (clips(element) && !/^(inline|contents)$/.test(styleOf(element).display)) return element;
  return clipperAround(element);
});

function clipperAround(element: Element): Element | null {
  const { position } = styleOf(element);
  if (position === 'fixed') return null;
  const parent =
    position === 'absolute' ? (element as HTMLElement).offsetParent : (slotOf(element) ?? parentOrHost(element));
  return parent ? clipperOf(parent) : null;
}

function gap(box: DOMRect, frame: DOMRect): number {
  if (box.bottom <= frame.top) return box.bottom - frame.top - 1;
  if (box.top >= frame.bottom) return box.top - frame.bottom + 1;
  if (box.right <= frame.left) return box.right - frame.left - 1;
  return box.left >= frame.right ? box.left - frame.right + 1 : 0;
}

const viewport = perQuery<null, DOMRect>(() => new DOMRect(0, 0, innerWidth, innerHeight));
const clipperBox = perQuery((element: Element) => boxOf(element));

function offsetWithin(box: DOMRect, clipper: Element | null): number {
  if (!clipper) return gap(box, viewport(null));
  const inner = gap(box, clipperBox(clipper));
  const outer = offsetOf(clipper);
  if (outer) return outer + Math.sign(outer) * Math.abs(inner);
  return inner || offsetWithin(box, clipperAround(clipper));
}

/** In pixels: 0 in view, negative above or to the left, positive below or to the right. */
export const offsetOf = perQuery((element: Element): number => offsetWithin(boxOf(element), clipperAround(element)));

export const offsetOfText = (box: DOMRect, holder: Element) => offsetWithin(box, clipperOf(holder));
