// Finds where a drag ended, in terms of the page as it was when the drag began: that is where a replay must aim.
import { aimAt, encloses } from '../actionability/geometry';
import { elementAt } from '../actionability/hit-test';
import { renderedAncestry } from '../elements/native';
import type { Gesture, Point } from '../generated';
import { meantBy } from '../inspect/pick';
import { boxOf, childElements, isConnected, matches, parentOrHost, rootOf } from '../selectors/dom';
import { distance } from './events';
import type { Reporter } from './reporter';
import { survey } from './survey';
import { isPositional, positionIn } from './targets';

/** Libraries that follow the pointer wait for a few moves before they start. */
export const DRAG_STEPS = 10;
const CENTRE_PX = 2;

type Drop = Pick<Extract<Gesture, { kind: 'drag' }>, 'to' | 'toPosition' | 'steps'>;

export function isOffCentre(element: Element, point: Point): boolean {
  const centre = aimAt(element, undefined);
  return !centre || distance(centre, point) > CENTRE_PX;
}

const isAfloat = (element: Element) =>
  renderedAncestry(element).some(ancestor => getComputedStyle(ancestor).position === 'fixed');

export class Drag {
  private readonly boxes = new Map<Element, DOMRect>();
  private readonly observer = new MutationObserver(() => (this.hasChangedPage = true));
  private hasScrolled = false;
  hasChangedPage = false;

  constructor(
    private readonly source: Element,
    private readonly reporter: Reporter,
  ) {
    survey({ shown: (element, box) => this.boxes.set(element, box) });
    this.observer.observe(rootOf(source), { subtree: true, childList: true, attributes: true, characterData: true });
  }

  end(): void {
    this.observer.disconnect();
  }

  scrolled(): void {
    this.hasScrolled = true;
  }

  /** Whether the element is not where it was, or was not there at all. */
  hasMoved(element: Element): boolean {
    const before = this.boxes.get(element);
    if (!isConnected(element)) return true;
    return !this.hasScrolled && (!before || distance(before, boxOf(element)) > CENTRE_PX);
  }

  /** `isNative`: the browser's own drag and drop, where the element counts for more than the point. */
  dropAt(point: Point, isNative: boolean): Drop {
    const displaced = this.displacedAt(point);
    if (displaced) return displaced;
    const element = this.groundAt(point);
    const needsPoint = isNative
      ? this.isKin(element) || matches(element, 'canvas')
      : this.isKin(element) || isOffCentre(element, point);
    return {
      to: this.reporter.describe(element),
      toPosition: needsPoint ? positionIn(element, point) : undefined,
      steps: isNative && !this.hasMoved(this.source) ? undefined : DRAG_STEPS,
    };
  }

  /** The dragged item: the source, or the outermost element around it that has moved with it. */
  private get item(): Element {
    const ancestry = renderedAncestry(this.source);
    const draggable = ancestry.find(element => matches(element, '[draggable=true]'));
    return draggable ?? ancestry.findLast(element => this.boxes.has(element) && this.hasMoved(element)) ?? this.source;
  }

  /** In the item's own list, before and after are a matter of a few pixels. */
  private isKin(element: Element): boolean {
    const list = parentOrHost(this.item);
    if (renderedAncestry(this.source).includes(element)) return true;
    return renderedAncestry(element).some(
      other => parentOrHost(other) === list && matches(other, '[draggable=true], li, tr'),
    );
  }

  /** What lies at the point, leaving out what came along with the pointer. */
  private groundAt(point: Point): Element {
    const top = elementAt(point);
    const tree = (top?.getRootNode() ?? document) as Document | ShadowRoot;
    const { item } = this;
    const isCarried = (element: Element) =>
      this.hasScrolled
        ? renderedAncestry(element).includes(item) || (!this.boxes.has(element) && isAfloat(element))
        : this.hasMoved(element) || !encloses(this.boxes.get(element) ?? new DOMRect(), point);
    const ground = tree.elementsFromPoint(point.x, point.y).find(element => !isCarried(element));
    return ground ? meantBy(ground) : document.documentElement;
  }

  /** A list that sorts itself during the drag has moved the item that was at the point out of the way. */
  private displacedAt(point: Point): Drop | undefined {
    const { item } = this;
    const list = parentOrHost(item);
    if (!list || this.hasScrolled) return undefined;
    for (const sibling of childElements(list)) {
      const box = this.boxes.get(sibling);
      if (sibling === item || sibling.tagName !== item.tagName || !box || !encloses(box, point)) continue;
      if (!this.hasMoved(sibling)) return undefined;
      const to = this.reporter.describe(sibling);
      if (isPositional(to.locator)) return undefined;
      const now = boxOf(sibling);
      const toPosition = positionIn(sibling, { x: point.x + now.x - box.x, y: point.y + now.y - box.y });
      return { to, toPosition, steps: DRAG_STEPS };
    }
    return undefined;
  }
}
