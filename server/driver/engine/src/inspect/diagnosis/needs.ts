// Weighs and words the ways in which an element falls short of a call. Covers and motion are in reach.ts.
import { shortfallsOf, type Shortfall } from '../../actionability/shortfalls';
import { isNativelyDisabled } from '../../aria/native-state';
import { checkedState } from '../../aria/states';
import { renderedAncestry } from '../../elements/native';
import { controlOf } from '../../elements/retarget';
import type { Need } from '../../generated';
import { attribute, childElements, closest, hasAttribute, isTag, tagOf } from '../../selectors/dom';
import { meaningfulRole, textOf } from '../candidates';
import { whyHidden } from './hidden';
import { capitalize, mention, openingTag, quote } from './wording';

const WEIGHTS: Record<Shortfall, number> = { unfit: 0.5, hidden: 0.82, disabled: 0.96, readOnly: 0.96 };

/** From 0 to 1: how far its state speaks for its being the element that was meant. */
export function fitness(element: Element, need: Need): number {
  return shortfallsOf(element, need === 'none' ? 'visible' : need).reduce((all, one) => all * WEIGHTS[one], 1);
}

export function explainShortfall(shortfall: Shortfall, element: Element, need: Need): string {
  const control = controlOf(element);
  const subject = capitalize(mention(shortfall === 'hidden' ? element : control));
  switch (shortfall) {
    case 'unfit':
      return `${subject} ${whyUnfit(control, need)}.`;
    case 'hidden':
      return `${subject} is hidden: ${whyHidden(element)}.`;
    case 'disabled':
      return `${subject} is disabled: ${whyDisabled(control)}.`;
    case 'readOnly':
      return `${subject} is read-only: it has ${hasAttribute(control, 'readonly') ? 'the readonly attribute' : 'aria-readonly="true"'}.`;
  }
}

function whyUnfit(control: Element, need: Need): string {
  if (need === 'check') return 'is not a checkbox or a radio button, so it cannot be checked';
  if (need === 'select') {
    const isCustom = /^(combobox|listbox|button)$/.test(meaningfulRole(control) ?? '');
    return `is not a <select>, so selectOption() cannot set it${isCustom ? '. Click it, and then click the option' : ''}`;
  }
  if (isTag(control, 'select')) return 'is a <select>, which is set with selectOption() and not filled';
  if (isTag(control, 'input') && control.type === 'file') return 'takes files, with setInputFiles(), and not text';
  return checkedState(control) === undefined
    ? 'is not a text field, so it cannot be filled'
    : 'is set with check() and not filled';
}

function whyDisabled(control: Element): string {
  if (!isNativelyDisabled(control)) {
    const culprit = renderedAncestry(control).find(at => attribute(at, 'aria-disabled')?.toLowerCase() === 'true');
    return `${!culprit || culprit === control ? 'it' : `its ancestor ${openingTag(culprit)}`} has aria-disabled="true"`;
  }
  const group = hasAttribute(control, 'disabled') ? null : closest(control, 'optgroup[disabled], fieldset[disabled]');
  if (!group) return 'it has the disabled attribute';
  const legend = childElements(group).find(child => tagOf(child) === 'legend');
  return `it is inside the disabled ${legend ? `fieldset ${quote(textOf(legend))}` : openingTag(group)}`;
}
