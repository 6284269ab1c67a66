// Finds what a pointer would land on, and names whatever is in the way.
import { renderedAncestry } from '../elements/native';
import { preview } from '../elements/preview';
import type { Point } from '../generated';
import { rootOf, shadowOf } from '../selectors/dom';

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

/** The call-log line for what takes a pointer at this point, unless that is the target or a part of it. */
export function obstacleAt(point: Point, target: Element): string | undefined {
  const root = rootOf(target);
  const hit = elementAt(point, root instanceof ShadowRoot ? root : document) ?? document.documentElement;
  return renderedAncestry(hit).includes(target) ? undefined : describeObstacle(hit, target);
}

/** Also names the obstacle's outermost part, such as the dialog to which a backdrop belongs. */
export function describeObstacle(obstacle: Element, target: Element): string {
  const shared = new Set(renderedAncestry(target));
  const outermost = renderedAncestry(obstacle).findLast(element => !shared.has(element));
  const origin = outermost && outermost !== obstacle ? ` from ${preview(outermost)} subtree` : '';
  return `${preview(obstacle)}${origin} intercepts pointer events`;
}
