// States that HTML itself gives to form controls.
import { closest, contains, hasAttribute, select, tagOf, wordSet } from '../selectors/dom';

const CONTROLS = wordSet('button input select textarea option optgroup');

export function isNativelyDisabled(element: Element): boolean {
  const tag = tagOf(element);
  if (!CONTROLS.has(tag)) return false;
  if (hasAttribute(element, 'disabled') || (tag === 'option' && closest(element, 'optgroup[disabled]'))) return true;
  const fieldset = closest(element, 'fieldset[disabled]');
  if (!fieldset) return false;
  const [legend] = select(fieldset, ':scope > legend');
  return !legend || !contains(legend, element);
}
