// Finds the row, item or card that an element belongs to, and the texts that tell it from the others.
import { perQuery } from '../../selectors/cache';
import { attribute, childElements, closest, matches, nextElement, previousElement, tagOf } from '../../selectors/dom';
import { ownTexts } from '../../selectors/element-text';
import { normalizeWhiteSpace } from '../../selectors/text-match';
import { hasOwnText } from '../candidates';
import { ancestorsOf } from '../search';
import { wordsOf } from './similarity';
import { elementsIn } from './survey';
import { COMMON_WORDS } from './synonyms';

const RECORD = 'tr, li, article, option, [role=row], [role=listitem], [role=article], [role=option], [role=treeitem]';
/** Their items are commands and places, not data. */
const MENU = 'nav, footer, menu, [role=navigation], [role=menu], [role=menubar], [role=tablist], [role=toolbar]';
const BUTTON = 'button, [role=button]';

const shapeOf = (element: Element) =>
  [tagOf(element), attribute(element, 'class'), ...childElements(element).map(tagOf)].join();

const neighboursOf = (element: Element) =>
  [previousElement(element), nextElement(element)].filter(other => other !== null);

/** A block with a text and something to press, beside one of the same make. A form's labelled fields are not that. */
function isCard(element: Element): boolean {
  if (!neighboursOf(element).some(other => shapeOf(other) === shapeOf(element))) return false;
  const parts = elementsIn(element);
  return (
    parts.some(part => matches(part, `a, ${BUTTON}`)) &&
    parts.some(part => hasOwnText(part) && !closest(part, `a, ${BUTTON}`)) &&
    !parts.some(part => tagOf(part) === 'label')
  );
}

/** It may be the element itself. */
export const recordOf = perQuery((element: Element): Element | null => {
  const record = [element, ...ancestorsOf(element)].find(at => matches(at, RECORD) || isCard(at));
  return record && !closest(record, MENU) ? record : null;
});

const ownTextOf = (element: Element) => normalizeWhiteSpace(ownTexts(element).join(' '));
const textHolders = (container: Element) => [container, ...elementsIn(container)].filter(hasOwnText);

/** Leaves out the controls that each record has. */
export const keysOf = perQuery((record: Element): string[] => {
  const shared = new Set(neighboursOf(record).flatMap(textHolders).map(ownTextOf));
  const isCommand = (part: Element) => wordsOf(ownTextOf(part)).every(word => COMMON_WORDS.has(word));
  const own = textHolders(record).filter(part => !shared.has(ownTextOf(part)) && !isCommand(part));
  const outsideButtons = own.filter(part => !closest(part, BUTTON));
  return (outsideButtons.length ? outsideButtons : own).map(ownTextOf);
});
