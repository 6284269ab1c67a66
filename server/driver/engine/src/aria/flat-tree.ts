// The children of an element as they are rendered and announced: through slots, shadow roots and `aria-owns`.
import {
  firstChild,
  firstElement,
  isElement,
  isTag,
  isText,
  nextSibling,
  referencedBy,
  shadowOf,
  slotOf,
  tagOf,
  textContent,
} from '../selectors/dom';
import { IS_XML } from '../selectors/element-text';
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

/** The same children, with each text as a string. */
export function flatContent(element: Element, withHiddenText = false): (Element | string)[] {
  const tag = tagOf(element);
  // A text node that a script has seen costs the garbage collector more than its text does.
  if (!firstElement(element) && !shadowOf(element) && tag !== 'slot' && tag !== 'details' && !IS_XML) {
    return [textContent(element) ?? ''];
  }
  const content: (Element | string)[] = [];
  for (const child of flatChildren(element, withHiddenText)) {
    if (isElement(child)) content.push(child);
    else if (isText(child)) content.push(child.data);
  }
  return content;
}

export const ownedBy = (element: Element) => referencedBy(element, 'aria-owns');

/** Whether the element's text is set off from its neighbours' by spaces. */
export function breaksText(element: Element): boolean {
  return (displayOf(element) || 'inline') !== 'inline' || tagOf(element) === 'br';
}
