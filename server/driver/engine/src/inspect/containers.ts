// Locators for an element whose text is all in its children, such as a label, a row or a card that has no role.
import { isVisible, styleOf } from '../aria/visibility';
import { isContentEditable, native } from '../elements/native';
import type { Step } from '../generated';
import { boxOf, closest, isTag, matches, parentElement, select } from '../selectors/dom';
import { keyedBy, keyTexts } from './anchors';
import { byTag, classSteps, css, hasOwnText, textOf } from './candidates';
import { find } from './search';

const MAX_LEVELS_UP = 3;

/** The one part of a label that has all its words, or else the element itself. Playwright acts on the two alike. */
export function captionOrSelf(element: Element): Element {
  if (!isTag(element, 'label') || !element.control || hasOwnText(element)) return element;
  const isCaption = (part: Element) =>
    hasOwnText(part) &&
    textOf(part) === textOf(element) &&
    !closest(part, 'a, button, select') &&
    isVisible(part) &&
    boxOf(part).width > 1 &&
    styleOf(part).pointerEvents !== 'none';
  return select(element, '*').find(isCaption) ?? element;
}

/** The text of an editor is typed later, and that of a list may change as it scrolls. */
function hasLastingText(element: Element): boolean {
  const scrolls =
    /auto|scroll/.test(styleOf(element).overflowY) && native(element, 'scrollHeight') > native(element, 'clientHeight');
  return !scrolls && !isContentEditable(element) && !matches(element, 'html, body, svg, select');
}

/** As in `locator('.row').filter({ hasText: 'Ada' })`. */
export function byKindAndText(element: Element): Step[][] {
  if (!hasLastingText(element)) return [];
  const kinds = [...classSteps(element).slice(0, 2), ...(matches(element, 'div, span') ? [] : [byTag(element)])];
  return kinds.flatMap(kind => keyedBy(kind, element));
}

/** As in `getByText('Ada').locator('..')`, for an element that has nothing but its text to be known by. */
export function upFromText(element: Element): Step[][] {
  if (!hasLastingText(element)) return [];
  const steps = keyTexts(element).flatMap(text =>
    [false, true].map((exact): Step => ({ kind: 'text', match: { text, exact } })),
  );
  return steps.flatMap(step => {
    const ups: string[] = [];
    let at: Element | null | undefined = find([step], element)[0];
    for (; at && at !== element; at = parentElement(at)) ups.push('..');
    return at && ups.length > 0 && ups.length <= MAX_LEVELS_UP ? [[step, css(ups.join('/'))]] : [];
  });
}
