// Finds what a pointer would land on, and names whatever is in the way.
import { renderedAncestry } from '../elements/native';
import { preview } from '../elements/preview';
import type { Point } from '../generated';
import { isTag, rootOf, shadowOf } from '../selectors/dom';

/** The innermost element at a point. Starting from a closed shadow root is the only way into it. */
export function elementAt({ x, y }: Point, start: DocumentOrShadowRoot = document): Element | null {
  let hit = start.elementFromPoint(x, y);
  for (let shadow = hit && shadowOf(hit); shadow; shadow = hit && shadowOf(hit)) {
    let inner = shadow.elementFromPoint(x, y);
    // Over slotted text the answer is the text's parent, the host. What holds the slot is next in the stack.
    if (inner === hit) inner = shadow.elementsFromPoint(x, y).find(element => rootOf(element) === shadow) ?? null;
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

/** An image leaves the pointer to the areas of its map. */
export function isAreaOf(area: Element, image: Element): boolean {
  const map = isTag(area, 'area') && area.closest('map');
  return !!map && isTag(image, 'img') && [map.name, map.id].includes(image.useMap.slice(1)) && !!image.useMap;
}

/** The call-log line for what takes a pointer at this point, unless that is the target or a part of it. */
export function obstacleAt(point: Point, target: Element): string | undefined {
  const root = rootOf(target);
  const hit = elementAt(point, root instanceof ShadowRoot ? root : document) ?? document.documentElement;
  return renderedAncestry(hit).includes(target) || isAreaOf(hit, target) ? undefined : describeObstacle(hit, target);
}

/** Also names the obstacle's outermost part, such as the dialog to which a backdrop belongs. */
export function describeObstacle(obstacle: Element, target: Element): string {
  const shared = new Set(renderedAncestry(target));
  const outermost = renderedAncestry(obstacle).findLast(element => !shared.has(element));
  const origin = outermost && outermost !== obstacle ? ` from ${preview(outermost)} subtree` : '';
  return `${preview(obstacle)}${origin} intercepts pointer events`;
}
