// The states that actions wait for and assertions check.
import { checkedState, isDisabled, isVisible, readonlyState } from '../aria';
import type { State } from '../generated';
import { Refusal } from '../request/outcome';
import { closestAcrossShadows, isConnected, isTag } from '../selectors/dom';
import { controlOf } from './retarget';

export function hasState(element: Element, state: State): boolean {
  switch (state) {
    case 'visible':
    case 'hidden':
      return (isConnected(element) && isVisible(element)) === (state === 'visible');
    case 'enabled':
    case 'disabled':
      return isDisabled(controlOf(element)) === (state === 'disabled');
    case 'editable':
      return editability(element) === 'editable';
    case 'checked':
      return checkability(element).checked;
  }
}

/** The call-log line for the first of these states that the element lacks. */
export function missingState(element: Element, states: State[]): string | undefined {
  const missing = states.find(state => !hasState(element, state));
  return missing && `element is not ${missing}`;
}

/** As `missingState`, for an action. What must be enabled must not be inert either. */
export function unreadiness(element: Element, states: State[]): string | undefined {
  const missing = missingState(element, states);
  if (missing || !states.includes('enabled')) return missing;
  return closestAcrossShadows(controlOf(element), '[inert]') ? 'element is inert' : undefined;
}

export function editability(element: Element): 'editable' | 'disabled' | 'readOnly' {
  const control = controlOf(element);
  const readonly = readonlyState(control);
  if (readonly === undefined) {
    throw new Refusal(
      'Element is not an <input>, <textarea>, <select> or [contenteditable] and does not have a role allowing [aria-readonly]',
    );
  }
  if (isDisabled(control)) return 'disabled';
  return readonly ? 'readOnly' : 'editable';
}

export function checkability(element: Element): { checked: boolean; mixed: boolean; radio: boolean } {
  const control = controlOf(element);
  const state = checkedState(control);
  if (state === undefined) throw new Refusal('Not a checkbox or radio button');
  const mixed = state === 'mixed';
  // A native box that shows as mixed is still either checked or not.
  if (isTag(control, 'input') && (control.type === 'checkbox' || control.type === 'radio')) {
    return { checked: control.checked, mixed, radio: control.type === 'radio' };
  }
  return { checked: state === true, mixed, radio: false };
}
