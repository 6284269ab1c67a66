// The assertions that hold for an element now, the most telling first.
import { checkedState } from '../aria/states';
import { isField, isTextField } from '../elements/native';
import { checkability, hasState } from '../elements/states';
import type { Change } from '../generated';
import { attribute, isTag, tagOf } from '../selectors/dom';
import { excerpt, textOf } from './candidates';
import { isInteractive } from './pick';
import { isPasswordField, maskDisplayed } from './secrets';

type Assertion = Pick<Change, 'matcher' | 'not' | 'arguments'>;

const LONGEST_VALUE = 200;
const STATE_ATTRIBUTES = ['aria-expanded', 'aria-selected', 'aria-pressed', 'aria-current', 'aria-valuenow'];

const holds = (matcher: string, ...values: string[]): Assertion => ({ matcher, not: false, arguments: values });
const holdsIf = (condition: boolean, matcher: string): Assertion => ({ matcher, not: !condition, arguments: [] });

export function assertionsFor(element: Element): Assertion[] {
  const attributes = [...STATE_ATTRIBUTES, ...(tagOf(element) === 'a' ? ['href'] : [])].flatMap(name => {
    const value = attribute(element, name);
    return value && value.length <= LONGEST_VALUE ? [holds('toHaveAttribute', name, value)] : [];
  });
  return [
    holds(hasState(element, 'visible') ? 'toBeVisible' : 'toBeHidden'),
    ...checkedAssertions(element),
    ...(isField(element) ? valueAssertions(element) : textAssertions(element)),
    ...(isInteractive(element) ? [holds(hasState(element, 'enabled') ? 'toBeEnabled' : 'toBeDisabled')] : []),
    ...attributes,
  ];
}

function checkedAssertions(element: Element): Assertion[] {
  const state = checkedState(element);
  // An option or a tree item could be checked, but seldom is meant to be.
  const isMeant = isTag(element, 'input') || attribute(element, 'aria-checked') !== null;
  return typeof state === 'boolean' && isMeant ? [holdsIf(checkability(element).checked, 'toBeChecked')] : [];
}

function valueAssertions(field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement): Assertion[] {
  if (/^(checkbox|radio|file|image|hidden|select-multiple)$/.test(field.type)) return [];
  const { value } = field;
  if (!isPasswordField(field) && value.length <= LONGEST_VALUE) return [holds('toHaveValue', value)];
  return isTextField(field) ? [holdsIf(!value, 'toBeEmpty')] : [];
}

function textAssertions(element: Element): Assertion[] {
  const text = textOf(element);
  if (maskDisplayed(text, element) !== text) return [];
  const start = excerpt(text);
  return start ? [holds(start === text ? 'toHaveText' : 'toContainText', start)] : [];
}
