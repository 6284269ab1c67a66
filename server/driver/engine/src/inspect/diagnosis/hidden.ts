// Says why an element is hidden, and which ancestor is to blame.
import { hasAriaHidden, displayOf, isVisible, styleOf } from '../../aria/visibility';
import { renderedAncestry } from '../../elements/native';
import { attribute, boxOf, childElements, hasAttribute, isTag, parentElement, tagOf } from '../../selectors/dom';
import { rootOf, select, shadowOf, slotOf } from '../../selectors/dom';
import { textOf } from '../candidates';
import { mention, openingTag, quote } from './wording';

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

const summaryOf = (details: Element) => childElements(details).find(child => tagOf(child) === 'summary');

/** Names the tab or the button that says that it shows this panel. */
function opener(panel: Element): string {
  const id = attribute(panel, 'id');
  if (!id) return '';
  const controls = select(rootOf(panel), `[aria-controls~="${CSS.escape(id)}"], [popovertarget="${CSS.escape(id)}"]`);
  const control = controls.find(isVisible);
  return control ? `, and is controlled by ${mention(control)}` : '';
}
