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

function addChildren(parent: Node, children: Node[], accepts?: (child: Node) => boolean): void {
  for (let child = firstChild(parent); child; child = nextSibling(child)) {
    if (!accepts || accepts(child)) children.push(child);
  }
}

/** Leaves out text that is not shown, in a closed <details> or for want of a slot, unless `withHiddenText`. */
export function flatChildren(element: Element, withHiddenText = false): Node[] {
  const children = isTag(element, 'slot') ? element.assignedNodes() : [];
  if (children.length) return children;
  const shadow = shadowOf(element);
  if (shadow || (isTag(element, 'details') && !element.open)) {
    addChildren(element, children, child =>
      isElement(child) ? !slotOf(child) : withHiddenText && isText(child) && !child.assignedSlot,
    );
  } else addChildren(element, children);
  if (shadow) addChildren(shadow, children);
  return children;
}

export const ownedBy = (element: Element) => referencedBy(element, 'aria-owns');

/** Whether the element's text is set off from its neighbours' by spaces. */
export function breaksText(element: Element): boolean {
  return (displayOf(element) || 'inline') !== 'inline' || tagOf(element) === 'br';
}
