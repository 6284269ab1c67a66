// The ways in which an element's kind or state can fall short of what a call needs.
import { checkedState, isAriaDisabled, readonlyState } from '../aria/states';
import { isVisible } from '../aria/visibility';
import { isContentEditable } from '../elements/native';
import { controlOf } from '../elements/retarget';
import type { Need } from '../generated';
import { isTag } from '../selectors/dom';

export type Shortfall = 'unfit' | 'hidden' | 'disabled' | 'readOnly';

export const usesPointer = (need: Need) => need === 'action' || need === 'hover' || need === 'check';

/** Whether it is the kind of element that the call works on. */
function isFitFor(control: Element, need: Need): boolean {
  if (need === 'check') return checkedState(control) !== undefined;
  if (need === 'select') return isTag(control, 'select');
  if (need !== 'edit') return true;
  if (isTag(control, 'input')) return !/^(button|checkbox|file|image|radio|reset|submit)$/.test(control.type);
  return isTag(control, 'textarea') || isContentEditable(control);
}

export function shortfallsOf(element: Element, need: Need): Shortfall[] {
  if (need === 'none') return [];
  const control = controlOf(element);
  const shortfalls: Shortfall[] = [];
  if (!isFitFor(control, need)) shortfalls.push('unfit');
  if (!isVisible(element)) shortfalls.push('hidden');
  if (need !== 'visible' && need !== 'hover' && isAriaDisabled(control)) shortfalls.push('disabled');
  if (need === 'edit' && readonlyState(control)) shortfalls.push('readOnly');
  return shortfalls;
}
