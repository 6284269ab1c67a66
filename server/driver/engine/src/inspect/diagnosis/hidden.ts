// Says why an element is hidden, which ancestor is to blame, and what controls that.
import { hasAriaHidden, displayOf, isVisible, styleOf } from '../../aria/visibility';
import { renderedAncestry } from '../../elements/native';
import { attribute, boxOf, childElements, hasAttribute, isTag, parentElement, tagOf } from '../../selectors/dom';
import {
  matches,
  parentOrHost,
  previousElement,
  referencedBy,
  rootOf,
  select,
  shadowOf,
  slotOf,
} from '../../selectors/dom';
import { textOf } from '../candidates';
import { mention, openingTag, quote } from './wording';

const TOGGLE = '[aria-expanded], [aria-haspopup], [data-bs-toggle=dropdown], [data-toggle=dropdown]';
const LONGEST_TOGGLE = 80;

/** A clause such as `its ancestor <div id="menu"> has display: none`. */
export function whyHidden(element: Element): string {
  const ancestry = renderedAncestry(element);
  const subject = (culprit: Element) => (culprit === element ? 'it' : `its ancestor ${openingTag(culprit)}`);

  // The outermost cause is the one to undo first.
  for (const at of ancestry.toReversed()) {
    const parent = parentElement(at);
    if (parent && isTag(parent, 'details') && !parent.open && at !== summaryOf(parent)) {
      const summary = summaryOf(parent);
      return `it is inside a closed <details>${summary ? `, which a click on ${quote(textOf(summary))} opens` : ''}`;
    }
    if (parent && shadowOf(parent) && !slotOf(at)) return `${openingTag(parent)} has no slot that shows it`;
    if (displayOf(at) === 'none') {
      if (isTag(at, 'dialog') && !at.open) return `it is ${at === element ? '' : 'inside '}a closed ${openingTag(at)}`;
      if (isTag(at, 'input') && at.type === 'hidden') return 'it is an <input type="hidden">';
      if (hasAttribute(at, 'popover')) return `${subject(at)} is a popover that is not open${opener(at)}`;
      return `${subject(at)} has ${hasAttribute(at, 'hidden') ? 'the hidden attribute' : 'display: none'}${opener(at)}`;
    }
    if (at !== element && styleOf(at).contentVisibility === 'hidden') {
      return `${subject(at)} has content-visibility: hidden`;
    }
  }

  const { visibility } = styleOf(element);
  if (visibility !== 'visible') {
    const shown = ancestry.findIndex(at => styleOf(at).visibility === 'visible');
    const culprit = ancestry.at(shown < 0 ? -1 : shown - 1) ?? element;
    return `${subject(culprit)} has visibility: ${visibility}${opener(culprit)}`;
  }
  const silenced = ancestry.findLast(hasAriaHidden);
  if (silenced && isVisible(element)) return `${subject(silenced)} has aria-hidden="true"`;
  if (tagOf(element) === 'option') return 'it is in the list of a <select>, which is set with selectOption()';
  const { width, height } = boxOf(element);
  return `it has no size (${Math.round(width)} × ${Math.round(height)} px)`;
}

export const summaryOf = (details: Element) => childElements(details).find(child => tagOf(child) === 'summary');

/** The element and the ancestors that each keep it from showing, outermost first. */
export function hidersOf(element: Element): Element[] {
  const isInvisible = (at: Element | null) => !!at && styleOf(at).visibility !== 'visible';
  const hides = (at: Element) => {
    const parent = parentOrHost(at);
    if (parent && isTag(parent, 'details') && !parent.open && at !== summaryOf(parent)) return true;
    if (at !== element && styleOf(at).contentVisibility === 'hidden') return true;
    return displayOf(at) === 'none' || (isInvisible(element) && isInvisible(at) && !isInvisible(parent));
  };
  return renderedAncestry(element).filter(hides).reverse();
}

/** The visible tabs and buttons that say that they show this panel, or that stand just before it as its toggle. */
export function controlsOf(panel: Element): Element[] {
  const id = CSS.escape(attribute(panel, 'id') ?? '');
  const references = [
    ...['aria-controls', 'aria-owns'].map(name => `[${name}~="${id}"]`),
    ...['popovertarget', 'commandfor'].map(name => `[${name}="${id}"]`),
    ...['data-bs-target', 'data-target'].map(name => `[${name}="#${id}"]`),
    `[href="#${id}"]:is([role=tab], [data-bs-toggle], [data-toggle])`,
  ];
  const before = previousElement(panel);
  const neighbours = before
    ? [before, ...select(before, TOGGLE)].filter(each => !hasAttribute(each, 'aria-controls'))
    : [];
  const ways = [
    id ? select(rootOf(panel), references.join()) : [],
    referencedBy(panel, 'aria-labelledby').filter(label => matches(label, `${TOGGLE}, [role=tab]`)),
    // A toggle that is only one thing among many there is for something else.
    before && textOf(before).length < LONGEST_TOGGLE ? neighbours.filter(each => matches(each, TOGGLE)) : [],
  ];
  return ways.map(controls => controls.filter(isVisible)).find(controls => controls.length) ?? [];
}

function opener(panel: Element): string {
  const [control] = controlsOf(panel);
  return control ? `, and is controlled by ${mention(control)}` : '';
}
