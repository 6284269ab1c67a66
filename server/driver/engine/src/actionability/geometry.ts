// Where an element is in this frame's viewport, and where to aim at it.
import { native } from '../elements/native';
import type { Point, Rect } from '../generated';
import { boxOf, isElement, isTag, isText, shadowOf } from '../selectors/dom';

/** A sliver smaller than this, in square pixels, is no place to click. */
const MIN_AREA = 0.99;

export const plainRect = ({ x, y, width, height }: Rect): Rect => ({ x, y, width, height });

export function ownBox(element: Element): Rect | null {
  return native(element, 'getClientRects').call(element).length > 0 ? plainRect(boxOf(element)) : null;
}

/** One box for each line or column that it spans. A `display: contents` element has those of its children. */
export function fragmentsOf(node: Node): Rect[] {
  if (isText(node)) {
    const range = new Range();
    range.selectNodeContents(node);
    return Array.from(range.getClientRects());
  }
  if (!isElement(node)) return [];
  const own = Array.from(native(node, 'getClientRects').call(node));
  if (own.length > 0 || getComputedStyle(node).display !== 'contents') return own;
  const slotted = isTag(node, 'slot') ? node.assignedNodes() : [];
  return (slotted.length > 0 ? slotted : Array.from(native(shadowOf(node) ?? node, 'childNodes'))).flatMap(fragmentsOf);
}

export function boundsOf(element: Element): Rect {
  return ownBox(element) ?? plainRect(fragmentsOf(element)[0] ?? new DOMRect());
}

export const viewport = (): Rect => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

export function intersect(a: Rect, b: Rect): Rect {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const width = Math.max(0, Math.min(a.x + a.width, b.x + b.width) - x);
  const height = Math.max(0, Math.min(a.y + a.height, b.y + b.height) - y);
  return { x, y, width, height };
}

export function encloses(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

export const middleOf = (rect: Rect): Point => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });

/** A point given from the top left of the padding box. As in Playwright, it is not scaled with the element. */
export function pointAt(element: Element, position: Point): Point {
  const { x, y } = boundsOf(element);
  const style = getComputedStyle(element);
  return {
    x: x + (parseInt(style.borderLeftWidth) || 0) + position.x,
    y: y + (parseInt(style.borderTopWidth) || 0) + position.y,
  };
}

/** The given position, or else the middle of what the viewport shows of the first fragment. */
export function aimAt(element: Element, position: Point | undefined): Point | undefined {
  const view = viewport();
  if (position) {
    const point = pointAt(element, position);
    return encloses(view, point) ? toHundredths(point) : undefined;
  }
  const shown = fragmentsOf(element)
    .map(fragment => intersect(fragment, view))
    .find(({ width, height }) => width * height > MIN_AREA);
  return shown && toHundredths(middleOf(shown));
}

function toHundredths({ x, y }: Point): Point {
  return { x: Math.trunc(x * 100) / 100, y: Math.trunc(y * 100) / 100 };
}
