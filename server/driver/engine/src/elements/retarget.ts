// Finds the control that an element stands for: a locator often matches only its caption or its icon.
import { closest, isTag, matches } from '../selectors/dom';
import { isContentEditable, isField } from './native';

const CLICKABLE = 'button, [role=button], a, [role=link]';
const PRESSABLE = 'button, [role=button], [role=checkbox], [role=radio]';

const takesInput = (element: Element): boolean => isField(element) || isContentEditable(element);

/** The element whose state and value count: the button around it, or the field of the label around it. */
export function controlOf(element: Element): Element {
  if (takesInput(element)) return element;
  const pressable = closest(element, PRESSABLE);
  if (pressable) return pressable;
  if (matches(element, CLICKABLE)) return element;
  const label = closest(element, 'label');
  return (label && isTag(label, 'label') && label.control) || element;
}

/** The element that a pointer must land in: anywhere in the button or link around it will do. */
export function hitAreaOf(element: Element): Element {
  return takesInput(element) ? element : (closest(element, CLICKABLE) ?? element);
}
