// Finds where to turn the wheel, which scrolls whatever is innermost under the pointer.
import { boundsOf, intersect, middleOf, viewport } from '../actionability/geometry';
import { elementAt } from '../actionability/hit-test';
import { reveal } from '../actionability/scroll';
import { styleOf } from '../aria/visibility';
import { isFrameOwner, native, renderedAncestry } from '../elements/native';
import { isFlutterList } from '../flutter';
import type { Point, Rect, WheelSpot } from '../generated';
import { Failure } from '../request/outcome';
import { selectDeep } from '../selectors/tree';

/** The middle first, then towards the edges. */
const PARTS = [0.5, 0.25, 0.75, 0.05, 0.95, 0.005, 0.995];

function scrolls(element: Element, sideways: boolean): boolean {
  if (isFlutterList(element)) return true;
  const overflows = sideways
    ? native(element, 'scrollWidth') > native(element, 'clientWidth')
    : native(element, 'scrollHeight') > native(element, 'clientHeight');
  if (!overflows || element === document.scrollingElement) return overflows;
  const { overflowX, overflowY } = styleOf(element);
  return /auto|scroll/.test(sideways ? overflowX : overflowY);
}

const takesWheel = (element: Element, sideways: boolean) => isFrameOwner(element) || scrolls(element, sideways);

const shownPart = (element: Element): Rect =>
  element === document.scrollingElement ? viewport() : intersect(boundsOf(element), viewport());

/** The element if it scrolls, or else the largest thing in it that does. */
function scrollerIn(container: Element, sideways: boolean): Element | undefined {
  if (scrolls(container, sideways)) return container;
  const area = (element: Element) => shownPart(element).width * shownPart(element).height;
  const inner = selectDeep(container, '*').filter(element => scrolls(element, sideways) && area(element) > 0);
  return inner.sort((one, other) => area(other) - area(one))[0];
}

export function wheelSpot(container: Element | undefined, sideways: boolean): WheelSpot {
  if (container) reveal(container);
  const outer = container ?? document.scrollingElement ?? document.documentElement;
  const roomIn = (element: Element) => shownPart(element)[sideways ? 'width' : 'height'];
  const scroller = scrollerIn(outer, sideways);
  if (!scroller) {
    // A canvas or a frame takes the wheel in ways that cannot be seen from here. A row leaves it to its list.
    const point = middleOf(shownPart(outer));
    const takers = renderedAncestry(elementAt(point) ?? outer);
    return { point, room: roomIn(takers.find(element => takesWheel(element, sideways)) ?? outer) };
  }
  const { x, y, width, height } = shownPart(scroller);
  const points = PARTS.flatMap(down => PARTS.map(across => ({ x: x + width * across, y: y + height * down })));
  const reaches = (point: Point) => {
    const around = renderedAncestry(elementAt(point) ?? document.documentElement);
    const taker = around.find(element => takesWheel(element, sideways));
    return (taker ?? document.scrollingElement) === scroller;
  };
  // Flutter decides by its own picture what is under the pointer.
  const point = isFlutterList(scroller) ? points[0] : points.find(reaches);
  if (!point) throw new Failure('Something else takes the wheel at every point of what should be scrolled.');
  return { point, room: roomIn(scroller) };
}
