// Whether an element can be seen, and whether assistive technology is told of it.
import { onceWorthwhile, perElement, perQuery } from '../selectors/cache';
import {
  attribute,
  boxOf,
  checkVisibility,
  closest,
  closestAcrossShadows,
  firstChild,
  isElement,
  isText,
  nextSibling,
  parentElement,
  parentOrHost,
  shadowOf,
  slotOf,
  tagOf,
  wordSet,
} from '../selectors/dom';

export const styleOf = perElement((element: Element) => getComputedStyle(element));
export const displayOf = perElement((element: Element) => styleOf(element).display);

const WITH_VISIBILITY = { visibilityProperty: true };

/** Has a box, is not in skipped content such as a closed <details>, and has `visibility: visible`. */
const isRendered = perElement((element: Element) => checkVisibility(element, WITH_VISIBILITY));

const hasArea = ({ width, height }: DOMRect) => width > 0 && height > 0;

function isTextVisible(text: Text): boolean {
  const range = new Range();
  range.selectNode(text);
  return hasArea(range.getBoundingClientRect());
}

/** For `display: contents`, where an element has no box and is shown by its children. */
function showsChild(element: Element, isShown: (child: Element) => boolean): boolean {
  for (let child = firstChild(element); child; child = nextSibling(child)) {
    if (isElement(child) ? isShown(child) : isText(child) && isTextVisible(child)) return true;
  }
  return false;
}

export function isVisible(element: Element): boolean {
  if (isRendered(element)) return hasArea(boxOf(element));
  return displayOf(element) === 'contents' && showsChild(element, isVisible);
}

const NEVER_EXPOSED = wordSet('style script noscript template');

export const isNeverExposed = (element: Element) => NEVER_EXPOSED.has(tagOf(element));

export const hasAriaHidden = (element: Element) => attribute(element, 'aria-hidden')?.toLowerCase() === 'true';

/** Whether the element or an ancestor passes `test`. Each is asked once in a query, and no depth overflows. */
function inherited(test: (element: Element) => boolean): (element: Element) => boolean {
  const answersOf = perQuery<null, Map<Element, boolean>>(() => new Map());
  return element => {
    const answers = answersOf(null);
    const path: Element[] = [];
    let answer: boolean | undefined;
    for (let at: Element | null = element; at && answer === undefined; at = parentOrHost(at)) {
      answer = answers.get(at);
      if (answer !== undefined) break;
      path.push(at);
      if (test(at)) answer = true;
    }
    for (const passed of path) answers.set(passed, !!answer);
    return !!answer;
  };
}

const inheritsAriaHidden = inherited(hasAriaHidden);
const asksOfManyElements = onceWorthwhile(8, () => true);

/** Chromium climbs faster than we do, but remembers nothing for the next element. */
function isUnderAriaHidden(element: Element): boolean {
  return asksOfManyElements(1) ? inheritsAriaHidden(element) : !!closestAcrossShadows(element, '[aria-hidden=true i]');
}

const isOutOfLayout = inherited(element => {
  const parent = parentElement(element);
  return displayOf(element) === 'none' || (!!parent && !!shadowOf(parent) && !slotOf(element));
});

export const isHiddenFromAria = perElement((element: Element): boolean => {
  if (isNeverExposed(element)) return true;
  if (isRendered(element)) return isUnderAriaHidden(element);
  // Options and slots have no box of their own, and are exposed with their surroundings.
  const tag = tagOf(element);
  if (tag === 'slot' || (tag === 'option' && closest(element, 'select') && displayOf(element) !== 'contents')) {
    return isOutOfLayout(element) || isUnderAriaHidden(element);
  }
  return displayOf(element) !== 'contents' || !showsChild(element, child => !isHiddenFromAria(child));
});
