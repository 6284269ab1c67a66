// The children of an element as they are rendered and announced: through slots, shadow roots and `aria-owns`.
import {
  firstChild,
  isElement,
  isTag,
  isText,
  nextSibling,
  referencedBy,
  shadowOf,
  slotOf,
  tagOf,
} from '../selectors/dom';
import { displayOf } from './visibility';

function addUnslotted(parent: Node, children: Node[], mayBeSlotted: boolean): void {
  for (let child = firstChild(parent); child; child = nextSibling(child)) {
    if (!mayBeSlotted || !(isElement(child) ? slotOf(child) : isText(child) && child.assignedSlot))
      children.push(child);
  }
}

export function flatChildren(element: Element): Node[] {
  const children = isTag(element, 'slot') ? element.assignedNodes() : [];
  if (children.length) return children;
  const shadow = shadowOf(element);
  addUnslotted(element, children, !!shadow);
  if (shadow) addUnslotted(shadow, children, false);
  return children;
}

export const ownedBy = (element: Element) => referencedBy(element, 'aria-owns');

/** Whether the element's text is set off from its neighbours' by spaces. */
export function breaksText(element: Element): boolean {
  return (displayOf(element) || 'inline') !== 'inline' || tagOf(element) === 'br';
}
