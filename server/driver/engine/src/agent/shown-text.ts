// An element's text as a person reads it: through slots, without what is hidden in it, and with blocks set apart.
import { flatChildren } from '../aria/flat-tree';
import { displayOf, isNeverExposed } from '../aria/visibility';
import { perQuery } from '../selectors/cache';
import { checkVisibility, isElement, isTag, isText, parentOrHost, tagOf, wordSet } from '../selectors/dom';
import { ownTexts } from '../selectors/element-text';

/** What is in them is a value, or a fallback that is not drawn. */
const SILENT_TAGS = wordSet('select textarea iframe');
const WITH_VISIBILITY = { visibilityProperty: true };

const isDrawn = perQuery((element: Element): boolean => {
  if (checkVisibility(element, WITH_VISIBILITY)) return true;
  const parent = displayOf(element) === 'contents' && parentOrHost(element);
  return !!parent && isDrawn(parent);
});

function partOf(child: Node, parent: Element): string {
  if (isText(child)) return child.data;
  if (!isElement(child) || isNeverExposed(child)) return '';
  if (tagOf(child) === 'br' || SILENT_TAGS.has(tagOf(child))) return ' ';
  // A hidden element keeps all of its text, so that it can be told from one that is not there.
  if (!isDrawn(child) && isDrawn(parent)) return '';
  return /^(inline|contents|ruby)/.test(displayOf(child)) ? shownText(child) : ` ${shownText(child)} `;
}

export const shownText = perQuery((element: Element): string => {
  if (isTag(element, 'input')) return ownTexts(element).join('');
  return flatChildren(element).reduce((text, child) => text + partOf(child, element), '');
});
